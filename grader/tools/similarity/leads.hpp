// Comparing the programs of one exercise, to find those that someone should look at.
#pragma once

#include "engine/language/language.hpp"
#include "tools/similarity/quirks.hpp"

namespace grader::similarity {

/// The one language whose programs are compared: the first that has a Reading.
const Language& compared_language();

/// A student's work, or a team's.
struct Program {
    std::string key;
    std::string name;
    std::string past;  // The --past folder that it is from; empty for the class.
    /// Who wrote it. A program of the class is never paired with a past one by the same author.
    std::vector<std::string> authors;
    std::vector<SourceFile> files;
    std::vector<Quirk> wrong_answers;
    std::string label;  // Tells it from its owner's other programs; usually empty.
};

/// Lines of one file, both ends included.
struct LineRange {
    std::size_t file = 0;
    int first = 0;
    int last = 0;
};

struct MatchingPart {
    std::vector<LineRange> in_a;
    std::vector<LineRange> in_b;
};

struct Pair {
    std::size_t a = 0;  // Always of the class.
    std::size_t b = 0;
    double score = 0;     // From 0 to 1. The code and the quirks together.
    double likeness = 0;  // Of the code alone.
    std::vector<Quirk> quirks;
    std::vector<MatchingPart> parts;  // The longest first, and only for a pair that is shown.
    bool is_shown = false;
    bool is_identical = false;  // Their files hold the same text, whatever they are called.
};

struct Leads {
    std::string exercise;
    std::vector<Program> programs;
    std::vector<Pair> pairs;      // The likeliest first: each program with its few closest.
    std::vector<double> closest;  // The best score of each program of the class that was compared.
    std::size_t past_compared = 0;
    double threshold = 1;  // A pair stands out from this score up.
    /// Three or more programs that pairs which stand out join, the likeliest group first.
    std::vector<std::vector<std::size_t>> groups;
    std::vector<std::size_t> too_short;
    std::string given_text;  // All that everyone was handed.

    bool stands_out(const Pair& pair) const { return pair.score >= threshold; }
};

struct HandedOut {
    std::vector<SourceFile> code;   // The starter and the provided files.
    std::vector<SourceFile> texts;  // The statements.
};

/// The class comes first among `programs`.
Leads find_leads(std::string exercise, std::vector<Program> programs, const HandedOut& handed_out,
                 std::size_t jobs);

struct SimilarityReport {
    std::string title;
    std::vector<Leads> exercises;
    std::vector<std::string> remarks;  // What was skipped, and why.
};

/// Numbers the students and their files, and leaves out all text that could name someone. Returns
/// the key: whom "Student 1", "Student 2" and so on stand for, without their files.
/// The `owners` keep their numbers. A past one has its folder in its key, as the key file has.
std::vector<Program> hide_names(SimilarityReport& report, std::vector<Program> owners = {});

}  // namespace grader::similarity
