#include "tools/similarity/fingerprints.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace grader::similarity {
namespace {

using Run = std::span<const Symbol>;

constexpr std::size_t compared_run = 6;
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
        hash = combine(hash, run[i].code + distance + (run[i].role << 8U));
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

bool is_mostly_own(Run run) {
    return 2 * std::ranges::count(run, true, &Symbol::is_given) <= std::ssize(run);
}

std::vector<Hash> statement_prints(Run symbols) {
    const Hash semicolon = hash_text(";");
    const Hash opening = hash_text("{");
    const Hash closing = hash_text("}");
    const std::array ends = {semicolon, opening, closing};
    std::vector<Hash> hashes;
    std::vector<Hash> holders;
    std::map<Hash, Hash> setters;  // By name.
    while (!symbols.empty()) {
        const auto last = std::ranges::find_first_of(symbols.begin(), symbols.end() - 1,
                                                     ends.begin(), ends.end(), {}, &Symbol::code);
        const Run statement(symbols.begin(), last + 1);
        symbols = symbols.subspan(statement.size());
        if (statement[0].starts_unit) {
            holders.clear();
            setters.clear();
        }
        if (last->code == closing) {
            if (!holders.empty()) holders.pop_back();
            continue;
        }
        Hash own = 0;
        for (const Symbol& symbol : statement) own += combine(symbol.code, symbol.role + 1);
        if (is_mostly_own(statement)) {
            hashes.push_back(own);
            if (!holders.empty()) hashes.push_back(combine(own + 1, holders.back()));
            for (const Symbol& symbol : statement) {
                if (setters.contains(symbol.name))
                    hashes.push_back(combine(own + 2, setters[symbol.name]));
            }
        }
        const auto target =
            std::ranges::find_if(statement, [](const Symbol& symbol) { return symbol.name != 0; });
        if (last->code == opening) holders.push_back(own);
        if (last->code == semicolon && target != statement.end()) setters[target->name] = own;
    }
    return hashes;
}

std::vector<Hash> as_set(std::vector<Hash> hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    hashes.shrink_to_fit();
    return hashes;
}

}  // namespace

Fingerprinter::Fingerprinter(const Reading& reading, const std::vector<SourceFile>& given)
    : read_(reading.reader(given)) {
    // What is dead in the starter may well be used in a solution.
    for (const DeadCode dead_code : {DeadCode::kept, DeadCode::removed}) {
        for_each_run(read_(given, dead_code), given_run,
                     [&](std::size_t, Run run) { given_runs_.push_back(hash_of_run(run)); });
    }
    given_runs_ = as_set(std::move(given_runs_));
}

std::vector<Symbol> Fingerprinter::symbols(const std::vector<SourceFile>& files) const {
    std::vector<Symbol> symbols = read_(files, DeadCode::removed);
    // A program that never prints its result is all dead, and may still be a copy.
    if (own_length(symbols) < fewest_symbols) symbols = read_(files, DeadCode::kept);
    for_each_run(symbols, given_run, [&](std::size_t start, Run run) {
        if (!std::ranges::binary_search(given_runs_, hash_of_run(run))) return;
        for (std::size_t i = 0; i < run.size(); ++i) symbols[start + i].is_given = true;
    });
    return symbols;
}

Fingerprints fingerprints_of(const std::vector<Symbol>& symbols) {
    std::vector<Hash> runs;
    for_each_run(symbols, compared_run, [&](std::size_t, Run run) {
        if (is_mostly_own(run)) runs.push_back(hash_of_run(run));
    });
    Hash spelling = 0;
    for (const Symbol& symbol : symbols) spelling += symbol.name;
    return {as_set(std::move(runs)), as_set(statement_prints(symbols)), spelling};
}

std::size_t own_length(const std::vector<Symbol>& symbols) {
    return static_cast<std::size_t>(std::ranges::count(symbols, false, &Symbol::is_given));
}

}  // namespace grader::similarity
