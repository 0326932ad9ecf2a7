// Finding a student by name, for every page that has a search.
"use strict";

/** Letters that Unicode does not split into a plain one and an accent, and how they are typed. */
const plainLetters = new Map(
  "đd ðd øo łl ıi ħh ŧt ŋn əe æae œoe ßss þth".split(" ").map((one) => [one[0], one.slice(1)]),
);

/**
 * Only the letters and digits, without case or accents. Korean is composed again.
 * @param {string} text
 * @returns {string}
 */
function searchKey(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u02b0-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "")
    .normalize("NFC")
    .replace(/./gu, (letter) => plainLetters.get(letter) ?? letter);
}

/**
 * A test of whether a text has each word that was typed, in any order.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 */
function searchFor(typed) {
  const words = typed.split(/[\s,]+/).map(searchKey);
  return (text) => {
    const key = searchKey(text);
    return words.every((word) => key.includes(word));
  };
}
