#include "similarity/fingerprints.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "similarity/tune.hpp"

namespace grader::similarity {
namespace {

using Run = std::span<const Symbol>;

constexpr std::size_t given_run = 12;

// As in Baker's parameterised matching, a name counts only by where it last stood in the run. So
// `a[i] = i` matches `b[k] = k`, but not `b[k] = j`.
Hash hash_of_run(Run run) {
    Hash hash = run.size();
    for (std::size_t i = 0; i < run.size(); ++i) {
        Hash distance = 0;
        for (std::size_t j = 0; run[i].name != 0 && j < i; ++j) {
            if (run[j].name == run[i].name) distance = i - j;
        }
        hash =
            combine(hash, run[i].code + distance + (tune("ROLE", 1) > 0 ? run[i].role << 8U : 0));
    }
    return hash;
}

// No run crosses from one unit into the next. A unit that is too short is a run by itself.
void for_each_run(Run symbols, std::size_t length, const auto& visit) {
    for (std::size_t start = 0, end = 0; start < symbols.size(); start = end) {
        end = start + 1;
        while (end < symbols.size() && !symbols[end].starts_unit) ++end;
        const std::size_t size = std::min(length, end - start);
        for (std::size_t i = start; i + size <= end; ++i) visit(i, symbols.subspan(i, size));
    }
}

// Each statement whatever the order of its operands: alone, with the one that holds it, and with
// those that last set its variables. None of these changes when statements are moved or added.
void add_statement_prints(Run symbols, Fingerprints& hashes) {
    const std::array ends = {hash_text(";"), hash_text("{"), hash_text("}")};
    std::vector<Hash> holders;
    std::map<Hash, Hash> setters;
    for (std::size_t start = 0, end = 0; start < symbols.size(); start = end) {
        while (end < symbols.size() && std::ranges::count(ends, symbols[end++].code) == 0) {
        }
        const Run run = symbols.subspan(start, end - start);
        if (run[0].starts_unit) holders.clear(), setters.clear();
        if (run.back().code == ends[2]) {
            if (!holders.empty()) holders.pop_back();
            continue;
        }
        Hash own = 0;
        for (const Symbol& symbol : run) own += combine(symbol.code, symbol.role + 1);
        if (2 * std::ranges::count(run, true, &Symbol::is_given) <= std::ssize(run)) {
            const auto add = [&](Hash hash, double copies) {
                for (int i = 0; i < copies; ++i) hashes.push_back(combine(hash, i + 1));
            };
            add(own, tune("S", 1));
            if (!holders.empty()) add(combine(combine(own, 1), holders.back()), tune("H", 1));
            for (const Symbol& symbol : run) {
                if (setters.contains(symbol.name)) add(combine(combine(own, 2), setters[symbol.name]), tune("D", 1));
            }
        }
        const auto target = std::ranges::find_if(run, [](const Symbol& symbol) { return symbol.name != 0; });
        if (run.back().code == ends[1]) {
            holders.push_back(own);
        } else if (target != run.end()) {
            setters[target->name] = own;
        }
    }
}

Fingerprints as_set(Fingerprints hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    hashes.shrink_to_fit();
    return hashes;
}

}  // namespace

Fingerprinter::Fingerprinter(std::vector<SourceFile> given_files) : given_(std::move(given_files)) {
    // What is dead in the starter may well be used in a solution.
    for (const DeadCode dead_code : {DeadCode::kept, DeadCode::removed}) {
        for_each_run(symbols_of(given_.files(), given_, dead_code), given_run,
                     [&](std::size_t, Run run) { given_runs_.push_back(hash_of_run(run)); });
    }
    given_runs_ = as_set(std::move(given_runs_));
}

std::vector<Symbol> Fingerprinter::symbols(const std::vector<SourceFile>& files) const {
    std::vector<Symbol> symbols = symbols_of(files, given_);
    // A program that never prints its result is all dead, and may still be a copy.
    constexpr std::size_t too_few = 60;
    if (own_length(symbols) < too_few) symbols = symbols_of(files, given_, DeadCode::kept);
    for_each_run(symbols, given_run, [&](std::size_t start, Run run) {
        if (!std::ranges::binary_search(given_runs_, hash_of_run(run))) return;
        for (std::size_t i = 0; i < run.size(); ++i) symbols[start + i].is_given = true;
    });
    return symbols;
}

Fingerprints fingerprints_of(const std::vector<Symbol>& symbols) {
    Fingerprints hashes;
    add_statement_prints(symbols, hashes);
    for (const double length : {tune("K1", 6), tune("K2", 14)}) {
        if (length == 0) continue;
        for_each_run(symbols, static_cast<std::size_t>(length), [&](std::size_t, Run run) {
            if (2 * std::ranges::count(run, true, &Symbol::is_given) <= std::ssize(run))
                hashes.push_back(hash_of_run(run));
        });
    }
    return as_set(std::move(hashes));
}

std::size_t own_length(const std::vector<Symbol>& symbols) {
    return static_cast<std::size_t>(std::ranges::count(symbols, false, &Symbol::is_given));
}

}  // namespace grader::similarity
