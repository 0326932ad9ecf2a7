// Most outputs are right byte for byte, so each mode skips equal stretches with memcmp and
// applies its own rule only to the token or line in which the bytes part.
#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/compare/numbers.hpp"

namespace grader::compare {
namespace {

// A longer token is compared as text.
constexpr std::size_t longest_number = kib(64).count;

// A position in a file, with a window on the bytes that follow it.
class Cursor {
public:
    explicit Cursor(const Descriptor& file) : file_(file), size_(file.size()) { refill(); }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    /// More than `longest_number` bytes, or all that is left.
    std::string_view ahead() const { return ahead_; }
    std::uint64_t offset() const { return offset_; }
    bool at_end() const { return ahead_.empty(); }

    void advance(std::size_t count) {
        offset_ += count;
        ahead_.remove_prefix(count);
        if (ahead_.size() <= longest_number && block_.size() == block_size.count) refill();
    }

    template <class Predicate>
    bool is_at(Predicate wanted) const {
        return !at_end() && wanted(ahead_.front());
    }

    /// The bytes at the start of the window that satisfy `wanted`.
    template <class Predicate>
    std::string_view run_of(Predicate wanted) const {
        std::size_t size = 0;
        while (size < ahead_.size() && wanted(ahead_[size])) ++size;
        return ahead_.substr(0, size);
    }

    template <class Predicate>
    void skip(Predicate wanted) {
        while (is_at(wanted)) advance(run_of(wanted).size());
    }

private:
    static constexpr Bytes block_size = kib(512);

    void refill() {
        block_ = file_.read_at(offset_, std::min(block_size, Bytes{size_.count - offset_}));
        ahead_ = block_;
    }

    const Descriptor& file_;
    Bytes size_;
    std::string block_;
    std::string_view ahead_;
    std::uint64_t offset_ = 0;
};

constexpr auto in_gap = [](char c) { return is_space(c); };
constexpr auto in_token = [](char c) { return !is_space(c); };
constexpr auto in_line = [](char c) { return c != '\n'; };
constexpr auto in_margin = [](char c) { return c != '\n' && is_space(c); };

std::size_t equal_length(std::string_view a, std::string_view b) {
    constexpr std::size_t step = 32;
    const std::size_t most = std::min(a.size(), b.size());
    std::size_t size = 0;
    while (size + step <= most && std::memcmp(&a[size], &b[size], step) == 0) size += step;
    while (size < most && a[size] == b[size]) ++size;
    return size;
}

class OutputComparer {
public:
    OutputComparer(const Descriptor& expected, const Descriptor& actual, const Comparison& rule)
        : expected_(expected), actual_(actual), rule_(rule) {}

    std::optional<Difference> by_bytes() {
        while (const std::size_t size = equal_length(expected_.ahead(), actual_.ahead())) {
            advance_both(size);
        }
        if (both_ended()) return std::nullopt;
        return here();
    }

    std::optional<Difference> by_tokens() {
        while (!both_ended()) {
            skip_equal_units(in_token);
            if (!take_gaps()) return here();
            const Difference start = here();
            if (!take_numbers() && !take_equal(in_token)) return start;
        }
        return std::nullopt;
    }

    // A side that has ended reads as blank lines.
    std::optional<Difference> by_lines() {
        while (!both_ended()) {
            skip_equal_units(in_line);
            const Difference start = here();
            take_equal(in_line);
            for (Cursor* side : {&expected_, &actual_}) {
                side->skip(in_margin);
                if (side->is_at(in_line)) return start;
                if (!side->at_end()) side->advance(1);
            }
        }
        return std::nullopt;
    }

private:
    Difference here() const { return {expected_.offset(), actual_.offset()}; }
    bool both_ended() const { return expected_.at_end() && actual_.at_end(); }

    void advance_both(std::size_t count) {
        expected_.advance(count);
        actual_.advance(count);
    }

    // Passes whole tokens or lines that are the same bytes on both sides.
    template <class Predicate>
    void skip_equal_units(Predicate in_unit) {
        std::size_t size = equal_length(expected_.ahead(), actual_.ahead());
        while (size > 0 && in_unit(expected_.ahead()[size - 1])) --size;
        advance_both(size);
    }

    // Advances while both sides agree; true if that finished the run on both.
    template <class Predicate>
    bool take_equal(Predicate in_run) {
        for (;;) {
            const std::string_view a = expected_.ahead();
            const std::string_view b = actual_.ahead();
            const std::size_t most = std::min(a.size(), b.size());
            std::size_t size = 0;
            while (size < most && in_run(a[size]) && same_letter(a[size], b[size])) ++size;
            advance_both(size);
            if (size < most || most == 0) return !expected_.is_at(in_run) && !actual_.is_at(in_run);
        }
    }

    bool same_letter(char a, char b) const {
        return a == b || (!rule_.case_sensitive && to_lower(a) == to_lower(b));
    }

    bool take_gaps() {
        if (rule_.space_sensitive) return take_equal(in_gap);
        expected_.skip(in_gap);
        actual_.skip(in_gap);
        return true;
    }

    bool take_numbers() {
        if (!rule_.absolute_tolerance && !rule_.relative_tolerance) return false;
        const std::string_view a = expected_.run_of(in_token);
        const std::string_view b = actual_.run_of(in_token);
        if (std::max(a.size(), b.size()) > longest_number) return false;
        if (!numbers_agree(a, b, rule_)) return false;
        expected_.advance(a.size());
        actual_.advance(b.size());
        return true;
    }

    Cursor expected_;
    Cursor actual_;
    const Comparison& rule_;
};

}  // namespace

std::optional<Difference> compare_output(const Descriptor& expected, const Descriptor& actual,
                                         const Comparison& rule) {
    OutputComparer comparer(expected, actual, rule);
    switch (rule.mode) {
        case CompareMode::tokens:
            return comparer.by_tokens();
        case CompareMode::lines:
            return comparer.by_lines();
        case CompareMode::exact:
            return comparer.by_bytes();
        case CompareMode::checker:
        case CompareMode::interactive:
            break;
    }
    throw std::logic_error("only a checker can compare this output");
}

}  // namespace grader::compare
