format: 1
groups:
  - name: samples
    points: 3
    hint: Count the steps, not the words. Every step must end on a listed word.
    cases:
      - {name: hit-to-cog, args: [hit, cog, [hot, dot, dog, lot, log, cog]], expected: 4}

  - name: unreachable-sample
    points: 10
    needs: [samples]
    hint: >-
      The target may be missing from the list, or listed and out of reach. What do you return then?
    cases:
      - {name: target-not-listed, args: [hit, cog, [hot, dot, dog, lot, log]], expected: 0}
      - {name: target-cut-off, args: [bpb, bjj, [bjj, jpp, bpp]], expected: 0}

  - name: shortest
    points: 35
    hidden: true
    scoring: all
    needs: [samples]
    hint: Several ladders may lead to the target. Is the one that you report always the shortest?
    cases:
      - {name: one-step, args: [cat, cut, [dog, cut, pig]], expected: 1}
      - {name: detour-listed-last, args: [aca, aai, [aai, aac, aaa]], expected: 2}
      - {name: detour-blocks-the-way, args: [kpp, pkp, [pkp, kpk, ppp, kpp]], expected: 2}
      - {name: target-met-twice, args: [bmu, bmm, [bmb, bmm, mmu]], expected: 1}
      - {name: detour-sorts-last, args: [dvd, kdd, [kdd, vvd, ddd, dvd, vdd]], expected: 2}
      - {name: detour-sorts-first, args: [wew, pww, [pww, eew, www, wew, eww]], expected: 2}
      - {name: detour-listed-first, args: [aaa, acc, [baa, bba, bbc, bcc, aac, acc]], expected: 2}
      - {name: shared-middle, args: [aaa, bcc, [aab, aac, acc, bcc]], expected: 3}
      - {name: begin-is-listed, args: [hit, dot, [hit, hot, dot]], expected: 2}
      - {name: away-from-target, args: [aaa, abb, [caa, cba, cbb, abb]], expected: 4}
      - {name: first-and-last-letters, args: [aza, zaz, [zaz, zzz, zza]], expected: 3}
      - {name: random, generate: detours, count: 3}
      - name: detour-looks-nearer
        args: [cac, bcb, [bcb, abb, ccc, aac, bbb, bba, abc, acc, aba, aaa]]
        expected: 5

  - name: unreachable
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: A listed target may still be out of reach. What do you return when the search runs out?
    cases:
      - {name: no-first-step, args: [aaa, bbb, [bbb, bbc, bcc]], expected: 0}
      - {name: two-islands, args: [cat, dog, [bat, bad, dog, dig]], expected: 0}
      - {name: target-near-but-not-listed, args: [cat, cot, [bat, hat, cut]], expected: 0}
      - {name: same-letters-reordered, args: [abc, bca, [bca, cab, acb]], expected: 0}
      - {name: two-letters-short, args: [aaa, abb, [abb, caa, daa]], expected: 0}
      - {name: cycle, args: [aaa, zzz, [aab, abb, aba, aaa, zzz]], expected: 0}
      - {name: random, generate: broken-ladder}
      - name: last-rung-missing
        args: [zzz, iij, [iij, aaa, jjj, jjk, jkk, kkk, kkl, kll, lll, llm, lmm, mmm, mmn, mnn, nnn,
          nno, noo, ooo, oop, opp, ppp, ppq, pqq, qqq, qqr, qrr, rrr, rrs, rss, sss, sst, stt, ttt,
          ttu, tuu, uuu, uuv, uvv, vvv, vvw, vww, www, wwx, wxx, xxx, xxy, xyy, yyy, yyz, yzz]]
        expected: 0

  - name: limits
    points: 12
    hidden: true
    scoring: all
    needs: [samples]
    hint: Words have up to 10 letters and the list up to 50 words. How long can a ladder be?
    cases:
      - {name: four-letters, args: [cold, warm, [warm, ward, card, cord, bold]], expected: 4}
      - name: last-of-ten-letters
        args: [abcdefghij, abcdefghzz, [abcdefghiz, abcdefghzz, zbcdefghij]]
        expected: 2
      - name: longest-ladder
        args: [aaaaaaaaaa, ffffffffff, [bbbaaaaaaa, ccccccbbbb, ffffffffee, bbbbbbbbbb, ddcccccccc,
          dddddddddd, fffffffffe, bbbbbbaaaa, fffffffeee, cccccbbbbb, ccbbbbbbbb, eeeddddddd,
          eeeeeddddd, dddddddccc, ffffffffff, cccccccccc, eeeeeeeeee, eeeeeeeeed, cccbbbbbbb,
          dddccccccc, eeeeeeeedd, dccccccccc, fffeeeeeee, eeeeeedddd, eeeedddddd, cbbbbbbbbb,
          bbbbaaaaaa, cccccccccb, ffffffeeee, ddddddcccc, ddddcccccc, ccccccccbb, ffffeeeeee,
          baaaaaaaaa, ddddddddcc, feeeeeeeee, bbaaaaaaaa, fffffeeeee, bbbbbbbaaa, ccccbbbbbb,
          dddddccccc, ffeeeeeeee, eddddddddd, dddddddddc, eedddddddd, bbbbbbbbaa, cccccccbbb,
          bbbbbaaaaa, eeeeeeeddd, bbbbbbbbba]]
        expected: 50
      - name: longest-with-short-words
        args: [zzz, iij, [iij, ijj, jjj, jjk, jkk, kkk, kkl, kll, lll, llm, lmm, mmm, mmn, mnn, nnn,
          nno, noo, ooo, oop, opp, ppp, ppq, pqq, qqq, qqr, qrr, rrr, rrs, rss, sss, sst, stt, ttt,
          ttu, tuu, uuu, uuv, uvv, vvv, vvw, vww, www, wwx, wxx, xxx, xxy, xyy, yyy, yyz, yzz]]
        expected: 50
      - {name: random, generate: ladder, count: 2}
      - name: differs-late
        args: [abcdefghij, abzdefghzz, [abzdefghzz, abcdefghiz, abcdefghzz]]
        expected: 3

  - name: efficiency
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Fifty similar words make a huge number of ladders. How often do you visit each word?
    cases:
      # Each has one ladder, so that a search which is quick but takes any ladder passes.
      - name: crowd-listed-first
        args: [aaa, eee, [aab, aac, aad, aae, aaf, aag, aah, aai, aaj, aak, aal, aam, aan, aao, aap,
          aaq, aar, aas, aat, aau, aav, aaw, aax, aay, baa, bba, bbb, cbb, ccb, ccc, dcc, ddc, ddd,
          edd, eed, eee]]
        expected: 12
      - name: crowd-varies-two-letters
        args: [aaa, qqq, [aab, aac, aad, aae, aaf, aba, abb, abc, abd, abe, abf, aca, acb, acc, acd,
          ace, acf, ada, adb, adc, add, ade, adf, aea, aeb, aec, aed, aee, aef, afa, afb, afc, afd,
          afe, aff, maa, mma, mmm, nmm, nnm, nnn, onn, oon, ooo, poo, ppo, ppp, qpp, qqp, qqq]]
        expected: 15
      - {name: random, generate: crowd, count: 2}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Long words and long lists can have many ladders, or none. Is your search still quick and right
      there?
    cases:
      - name: differs-late
        args: [abcdefghij, abzdefghzz, [abzdefghzz, abcdefghiz, bbcdefghij]]
        expected: 0
      - name: last-rung-missing
        args: [aaaaaaaaaa, ffffffffff, [bbbaaaaaaa, ccccccbbbb, ffffffffee, bbbbbbbbbb, ddcccccccc,
          dddddddddd, ffffffffff, bbbbbbaaaa, fffffffeee, cccccbbbbb, ccbbbbbbbb, eeeddddddd,
          eeeeeddddd, dddddddccc, zzzzzzzzzz, cccccccccc, eeeeeeeeee, eeeeeeeeed, cccbbbbbbb,
          dddccccccc, eeeeeeeedd, dccccccccc, fffeeeeeee, eeeeeedddd, eeeedddddd, cbbbbbbbbb,
          bbbbaaaaaa, cccccccccb, ffffffeeee, ddddddcccc, ddddcccccc, ccccccccbb, ffffeeeeee,
          baaaaaaaaa, ddddddddcc, feeeeeeeee, bbaaaaaaaa, fffffeeeee, bbbbbbbaaa, ccccbbbbbb,
          dddddccccc, ffeeeeeeee, eddddddddd, dddddddddc, eedddddddd, bbbbbbbbaa, cccccccbbb,
          bbbbbaaaaa, eeeeeeeddd, bbbbbbbbba]]
        expected: 0
      - name: crowd-without-exit
        args: [aaa, zzz, [aab, aac, aad, aae, aaf, aag, aah, aai, aaj, aak, aal, aam, aan, aao, aap,
          aaq, aar, aas, aat, aau, aav, aaw, aax, aay, aba, abb, abc, abd, abe, abf, abg, abh, abi,
          abj, abk, abl, abm, abn, abo, abp, abq, abr, abs, abt, abu, abv, abw, abx, aby, zzz]]
        expected: 0
      - name: exit-listed-last
        args: [aaaaaaaaaa, bbbbbbbbbz, [aaaaaaaaab, aaaaaaaaac, aaaaaaaaad, aaaaaaaaae, aaaaaaaaaf,
          aaaaaaaaag, aaaaaaaaah, aaaaaaaaai, aaaaaaaaaj, aaaaaaaaak, aaaaaaaaal, aaaaaaaaam,
          aaaaaaaaan, aaaaaaaaao, aaaaaaaaap, aaaaaaaaaq, aaaaaaaaar, aaaaaaaaas, aaaaaaaaat,
          aaaaaaaaau, aaaaaaaaav, aaaaaaaaaw, aaaaaaaaax, aaaaaaaaay, aaaaaaaaba, aaaaaaaabb,
          aaaaaaaabc, aaaaaaaabd, aaaaaaaabe, aaaaaaaabf, aaaaaaaabg, aaaaaaaabh, aaaaaaaabi,
          aaaaaaaabj, aaaaaaaabk, aaaaaaaabl, aaaaaaaabm, aaaaaaaabn, aaaaaaaabo, aaaaaaaabp,
          aaaaaaaaaz, baaaaaaaaz, bbaaaaaaaz, bbbaaaaaaz, bbbbaaaaaz, bbbbbaaaaz, bbbbbbaaaz,
          bbbbbbbaaz, bbbbbbbbaz, bbbbbbbbbz]]
        expected: 10
      - {name: large-web, generate: large-web, count: 2}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [limits]
    hint: >-
      Do your tables have room for 50 words and the first one? Do you use a reference to an item
      that has left the queue?
    memory: {groups: [limits], leaks: ignore}
