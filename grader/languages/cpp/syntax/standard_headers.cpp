#include "languages/cpp/syntax/standard_headers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "languages/cpp/syntax/preamble.hpp"

namespace grader::cpp {
namespace {

// Headers share most of their text, so parsing time is modelled by the pieces that they pull in.
// The figures are about milliseconds with g++ 12; only their ratios matter.
struct HeaderCost {
    int cost;
    std::string_view headers;
};

constexpr std::string_view whole_library = "bits/stdc++.h";
constexpr std::array pieces = {
    HeaderCost{
        3,
        "cstdio stdio.h cstring string.h cstdlib stdlib.h climits limits.h cstdint stdint.h "
        "cctype ctype.h ctime time.h cfloat cstddef memory.h initializer_list exception new"},
    HeaderCost{
        15,
        "utility tuple limits numeric array vector deque queue stack list map set algorithm "
        "functional unordered_map unordered_set string bitset iostream istream ostream sstream "
        "fstream iomanip iterator memory stdexcept"},
    HeaderCost{
        35,
        "array vector deque queue stack list map set algorithm functional unordered_map "
        "unordered_set string bitset iostream istream ostream sstream fstream iomanip iterator "
        "memory stdexcept"},
    HeaderCost{15, "vector queue functional"},
    HeaderCost{40, "deque queue stack"},
    HeaderCost{25, "map set"},
    HeaderCost{15, "tuple map functional unordered_map unordered_set memory"},
    HeaderCost{30, "algorithm functional"},
    HeaderCost{60, "functional unordered_map unordered_set memory"},
    HeaderCost{70,
               "string bitset iostream istream ostream sstream fstream iomanip iterator stdexcept"},
    HeaderCost{80, "iostream istream ostream sstream fstream iomanip"},
    HeaderCost{40, "fstream iomanip"},
    HeaderCost{110, "cmath math.h"},
    HeaderCost{700, "random chrono complex regex"},
    HeaderCost{600, "gtest/gtest.h gmock/gmock.h"},
    HeaderCost{500, "catch2/catch_test_macros.hpp catch2/catch_all.hpp"},
};

using PieceMask = unsigned;
// All but the last two, which are test frameworks.
constexpr PieceMask standard_pieces = (1U << (pieces.size() - 2)) - 1;

PieceMask pieces_of(const std::string& header) {
    static const std::map<std::string, PieceMask> masks = [] {
        std::map<std::string, PieceMask> table = {{std::string(whole_library), standard_pieces}};
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            for (const std::string& name : split_words(pieces[i].headers)) table[name] |= 1U << i;
        }
        return table;
    }();
    const auto found = masks.find(header);
    return found == masks.end() ? 0 : found->second;
}

int parse_cost(const HeaderSet& headers) {
    PieceMask mask = 0;
    for (const std::string& header : headers) mask |= pieces_of(header);
    int cost = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        cost += (mask >> i & 1U) != 0 ? pieces[i].cost : 0;
    return cost;
}

int saving_of(const std::vector<HeaderSet>& offers, const HeaderSet& wanted) {
    const HeaderSet* offer = best_offer(offers, wanted);
    return offer == nullptr ? 0 : parse_cost(*offer);
}

// Writing one takes about three times as long as parsing its headers.
int building_cost(const HeaderSet& headers) {
    constexpr int starting_the_compiler = 60;
    return 3 * parse_cost(headers) + starting_the_compiler;
}

// Each file's own set, and what any two of them share.
std::set<HeaderSet> candidates_for(const std::map<HeaderSet, int>& demand) {
    std::set<HeaderSet> candidates;
    for (auto one = demand.begin(); one != demand.end(); ++one) {
        for (auto other = one; other != demand.end(); ++other) {
            HeaderSet shared;
            std::ranges::set_intersection(one->first, other->first,
                                          std::inserter(shared, shared.end()));
            candidates.insert(shared);
        }
    }
    return candidates;
}

}  // namespace

std::string include_lines(const HeaderSet& headers) {
    std::string text;
    for (const std::string& header : headers) text += "#include <" + header + ">\n";
    return text;
}

bool is_standard_header(const std::string& name) {
    return (pieces_of(name) & standard_pieces) != 0;
}

Opening opening_of(std::string_view source, bool is_header) {
    Opening opening;
    for (const auto& [include, line] : preamble_of(source, is_header).includes) {
        const std::string header(include.name);
        const bool is_angled = include.form == Include::Form::angled;
        if (is_angled && is_among(header, "cassert assert.h"))
            continue;  // It is read anew each time.
        if ((!is_angled && !contains(header, "/")) || pieces_of(header) == 0) {
            opening.next_include = header;
            opening.rest = {line.end(), source.end()};
            break;
        }
        opening.headers.insert(header);
    }
    return opening;
}

// With these, many more files can share one set.
HeaderSet reduced(const HeaderSet& headers) {
    HeaderSet large;
    for (const std::string& header : headers) {
        if (contains(header, "/")) large.insert(header);
    }
    return large.contains(std::string(whole_library)) ? large : headers;
}

HeaderSet leading_includes(std::string_view source) {
    return reduced(opening_of(source, false).headers);
}

const HeaderSet* best_offer(const std::vector<HeaderSet>& offers, const HeaderSet& wanted) {
    const HeaderSet* best = nullptr;
    for (const HeaderSet& offer : offers) {
        if (std::ranges::includes(wanted, offer) &&
            (best == nullptr || parse_cost(offer) > parse_cost(*best)))
            best = &offer;
    }
    return best;
}

bool is_worth_adding(const std::vector<HeaderSet>& offers, const HeaderSet& wanted) {
    constexpr int noticeable = 50;
    return parse_cost(wanted) - saving_of(offers, wanted) >= noticeable;
}

std::vector<HeaderSet> plan_headers(std::vector<HeaderSet> offers,
                                    const std::vector<HeaderSet>& files) {
    std::map<HeaderSet, int> demand;
    for (const HeaderSet& file : files) ++demand[file];
    const std::set<HeaderSet> candidates = candidates_for(demand);
    std::vector<HeaderSet> plan;
    while (true) {
        std::map<const HeaderSet*, int> saved;
        for (const auto& entry : demand) saved[&entry.first] = saving_of(offers, entry.first);
        const HeaderSet* best = nullptr;
        int best_profit = 0;
        for (const HeaderSet& candidate : candidates) {
            const int saving = parse_cost(candidate);
            int profit = -building_cost(candidate);
            for (const auto& [wanted, count] : demand) {
                if (std::ranges::includes(wanted, candidate))
                    profit += count * std::max(0, saving - saved[&wanted]);
            }
            if (profit > best_profit) std::tie(best, best_profit) = std::pair(&candidate, profit);
        }
        if (best == nullptr) break;
        offers.push_back(*best);
        plan.push_back(*best);
    }
    std::ranges::stable_sort(plan, std::greater(), parse_cost);
    return plan;
}

}  // namespace grader::cpp
