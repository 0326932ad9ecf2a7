// The one header for an exercise's generator, validator, checker and interactor, which
// docs/reference/exercise.md describes. The grader supplies it as "grader.hpp". It is C++17, and
// leaves out <iostream> to compile fast.
// A new #include or a common name here could clash with a name in an author's program.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace grader {

namespace detail {

constexpr int exit_broken = 3;
constexpr int exit_accepted = 42;
constexpr int exit_rejected = 43;

[[noreturn]] inline void finish(int code, const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(code);
}

inline std::string read_all(std::FILE* file) {
    if (file == nullptr) finish(exit_broken, "a file cannot be opened");
    std::string text;
    char block[65536];
    for (std::size_t count; (count = std::fread(block, 1, sizeof block, file)) > 0;)
        text.append(block, count);
    return text;
}

template <class T>
struct IsVector : std::false_type {};
template <class T>
struct IsVector<std::vector<T>> : std::true_type {};

// What the validator's strict reader and the checker's lenient one share.
class Scanner {
public:
    /// Ends the program unless `condition` holds, blaming the text that is being read.
    void require(bool condition, std::string_view message) const {
        if (!condition) refuse(std::string(message));
    }

protected:
    Scanner(std::string text, std::string label, int failure)
        : text_(std::move(text)), label_(std::move(label)), failure_(failure) {}

    static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
    void append(char c) { text_ += c; }
    bool is_done() const { return at_ == text_.size(); }
    char peek() const { return text_[at_]; }  // Zero at the end.
    char take() { return is_done() ? '\0' : text_[at_++]; }
    bool take_if(char c) { return !is_done() && peek() == c && ++at_ > 0; }

    [[noreturn]] void refuse(const std::string& message) const {
        int line = 1;
        for (std::size_t i = 0; i + 1 < at_; ++i) line += static_cast<int>(text_[i] == '\n');
        finish(failure_, label_ + "line " + std::to_string(line) + ": " + message);
    }

    std::string_view take_token(std::string_view name, std::string_view stops = {}) {
        const std::size_t start = at_;
        while (!is_done() && !is_blank(peek()) && stops.find(peek()) == std::string_view::npos)
            ++at_;
        if (at_ == start) refuse(std::string(name) + " is missing");
        return std::string_view(text_).substr(start, at_ - start);
    }

    template <class Number>
    Number parse(std::string_view token, Number least, Number most, std::string_view name) const {
        Number value{};
        const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
        if (error == std::errc() && end == token.data() + token.size() && value >= least &&
            value <= most)
            return value;
        refuse(std::string(name) + " must be a number from " + std::to_string(least) + " to " +
               std::to_string(most) + ", not " + std::string(token.substr(0, 40)));
    }

private:
    std::string text_;
    std::string label_;
    int failure_;
    std::size_t at_ = 0;
};

}  // namespace detail

// Generators

/// All of a generator's randomness, the same on every platform. Each call makes draws, and a
/// failing input is shrunk by lowering and dropping draws, so let low values mean simple inputs.
/// Make one call a statement, or chain them with <<: C++ evaluates arguments in any order.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}
    /// Replays draws; one that is too high is lowered, and missing ones are 0.
    explicit Random(std::vector<std::uint64_t> script)
        : script_(std::move(script)), replays_(true) {}

    /// Both ends included. Shrinks towards `least`.
    template <class A, class B>
    std::common_type_t<A, B> between(A least, B most) {
        using Integer = std::common_type_t<A, B>;
        if (static_cast<Integer>(least) > static_cast<Integer>(most)) {
            detail::finish(detail::exit_broken, "between(" + std::to_string(least) + ", " +
                                                    std::to_string(most) + ") is empty");
        }
        const auto base = static_cast<std::uint64_t>(least);
        return static_cast<Integer>(base + draw(static_cast<std::uint64_t>(most) - base));
    }

    /// True `percent` times in 100. Shrinks towards false.
    bool chance(int percent) { return between(0, 99) >= 100 - percent; }

    /// Shrinks towards the first item.
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return *(items.begin() + between(0, static_cast<std::ptrdiff_t>(items.size()) - 1));
    }
    template <class T>
    T pick(std::initializer_list<T> items) {
        return pick<std::initializer_list<T>>(items);
    }

    /// Shrinks towards leaving the order alone.
    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t i = 0; i + 1 < items.size(); ++i) {
            using std::swap;
            swap(items[i], items[between(i, items.size() - 1)]);
        }
    }

    const std::vector<std::uint64_t>& draws() const { return draws_; }

private:
    std::uint64_t draw(std::uint64_t most) {
        std::uint64_t value = 0;
        if (!replays_) {
            value = most == UINT64_MAX ? next() : next() % (most + 1);
        } else if (draws_.size() < script_.size()) {
            value = script_[draws_.size()] < most ? script_[draws_.size()] : most;
        } else if (draws_.size() > script_.size() + 10000) {
            throw Overrun{};  // A loop that retries until its draws differ would never end.
        }
        draws_.push_back(value);
        return value;
    }

    // SplitMix64. Stored suites depend on its exact values.
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_ = 0;
    std::vector<std::uint64_t> script_;
    bool replays_ = false;
    std::vector<std::uint64_t> draws_;

public:
    struct Overrun {};
};

/// The input that a generator is writing.
class Output {
public:
    Output& operator<<(std::string_view text) {
        text_ += text;
        return *this;
    }
    Output& operator<<(char c) { return *this << std::string_view(&c, 1); }
    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Output& operator<<(Number number) {
        char digits[64];
        return *this << std::string_view(
                   digits, static_cast<std::size_t>(
                               std::to_chars(digits, digits + sizeof digits, number).ptr - digits));
    }

    /// A line of items with spaces between them.
    template <class Items>
    void row(const Items& items) {
        const char* gap = "";
        for (const auto& item : items) *this << std::exchange(gap, " ") << item;
        *this << '\n';
    }

    /// In function style: the next argument.
    template <class T>
    void argument(const T& value) {
        literal(value);
        *this << '\n';
    }

    const std::string& text() const { return text_; }

private:
    template <class T>
    void literal(const T& value) {
        if constexpr (detail::IsVector<T>::value) {
            *this << '[';
            for (std::size_t i = 0; i < value.size(); ++i) {
                *this << (i > 0 ? ", " : "");
                literal<typename T::value_type>(value[i]);
            }
            *this << ']';
        } else if constexpr (std::is_same_v<T, bool>) {
            *this << (value ? "true" : "false");
        } else if constexpr (std::is_same_v<T, char>) {
            literal(std::string(1, value));
        } else if constexpr (std::is_arithmetic_v<T>) {
            *this << value;
        } else {
            *this << '"';
            for (const char c : std::string_view(value)) escape(c);
            *this << '"';
        }
    }

    void escape(char c) {
        if (c == '"' || c == '\\') *this << '\\';
        if (static_cast<unsigned char>(c) >= 0x20) {
            *this << c;
        } else {
            *this << "\\u00" << c / 16 << "0123456789abcdef"[c % 16];
        }
    }

    std::string text_;
};

/// A kind of input, as `generate:` names it. `make` keeps nothing between calls. Kinds whose names
/// start with "small" are searched for counterexamples.
struct Kind {
    std::string_view name;
    void (*make)(Random&, Output&);
};

namespace detail {

// Each line of stdin is "KIND seed N" or "KIND draws D...". Each answer is a line with the
// input's size and its draws, then the input; the size is 0 if the draws lead nowhere.
inline void generate_one(const Kind& kind, const char* rest, bool framed) {
    const bool seeded = std::string_view(rest).substr(0, 5) == " seed";
    std::vector<std::uint64_t> numbers;
    for (char* at = const_cast<char*>(rest) + (seeded ? 5 : 6); *at == ' ';)
        numbers.push_back(std::strtoull(at, &at, 10));
    Random random = seeded ? Random(numbers.at(0)) : Random(numbers);
    Output out;
    try {
        kind.make(random, out);
    } catch (const Random::Overrun&) {
        std::puts("0");
        return;
    }
    if (!out.text().empty() && out.text().back() != '\n') out << '\n';
    if (framed) {
        Output heading;
        heading << out.text().size();
        for (const std::uint64_t draw : random.draws()) heading << ' ' << draw;
        std::puts(heading.text().c_str());
    }
    std::fwrite(out.text().data(), 1, out.text().size(), stdout);
}

}  // namespace detail

/// A generator's main: `return grader::generate(argc, argv, {{"small", small}, ...});`
/// By hand it runs as `generator KIND SEED`.
inline int generate(int argc, char** argv, std::initializer_list<Kind> kinds) {
    const std::string mode = argc > 1 ? argv[1] : "--kinds";
    std::string known;
    for (const Kind& kind : kinds) known += (known.empty() ? "" : " ") + std::string(kind.name);
    if (mode == "--kinds") return std::puts(known.c_str()) < 0 ? detail::exit_broken : 0;

    const bool batch = mode == "--batch";
    const std::string requests =
        batch ? detail::read_all(stdin) : mode + " seed " + (argc > 2 ? argv[2] : "0") + "\n";
    for (std::size_t at = 0; at < requests.size(); at = requests.find('\n', at) + 1) {
        const std::string name = requests.substr(at, requests.find(' ', at) - at);
        const Kind* kind = kinds.begin();
        while (kind != kinds.end() && kind->name != name) ++kind;
        if (kind == kinds.end())
            detail::finish(detail::exit_broken,
                           "there is no kind " + name + "; there are: " + known);
        detail::generate_one(*kind, requests.c_str() + at + name.size(), batch);
    }
    return 0;
}

// Validators

/// A strict reader: one space between the items of a line, and no other white space.
class Input : public detail::Scanner {
public:
    Input() : Scanner(detail::read_all(stdin), "", detail::exit_rejected) {}

    template <class A, class B>
    std::common_type_t<A, B> integer(A least, B most, std::string_view name) {
        using Integer = std::common_type_t<A, B>;
        const std::string_view token = next(name);
        const auto value =
            parse<Integer>(token, static_cast<Integer>(least), static_cast<Integer>(most), name);
        if (std::to_string(value) != token)
            refuse(std::string(name) + " has a needless zero or sign");
        return value;
    }

    double real(double least, double most, std::string_view name) {
        return parse(next(name), least, most, name);
    }

    /// From `shortest` to `longest` characters, all of them in `alphabet`.
    std::string word(std::string_view alphabet, long long shortest, long long longest,
                     std::string_view name) {
        const std::string_view token = next(name);
        const auto length = static_cast<long long>(token.size());
        if (length < shortest || length > longest ||
            token.find_first_not_of(alphabet) != std::string_view::npos) {
            refuse(std::string(name) + " must be " + std::to_string(shortest) + " to " +
                   std::to_string(longest) + " characters from " + std::string(alphabet));
        }
        return std::string(token);
    }

    /// The rest of the line, whatever it holds, and its end.
    std::string line() {
        std::string text;
        while (!is_done() && peek() != '\n') text += take();
        end_line();
        return text;
    }

    void end_line() {
        require(take() == '\n', "the line should end here");
        starts_line_ = true;
    }

    /// In function style: the next argument, with its line end.
    template <class T>
    T argument() {
        T value = literal<T>();
        end_line();
        return value;
    }

    bool at_end() const { return is_done(); }

private:
    std::string_view next(std::string_view name) {
        if (!std::exchange(starts_line_, false) && !take_if(' '))
            refuse(std::string(name) + " is missing");
        require(peek() != ' ', "there is a space too many");
        return take_token(name);
    }

    bool take_mark(char mark) {
        while (take_if(' ')) continue;
        return take_if(mark);
    }

    template <class T>
    T literal() {
        T value{};
        while (take_if(' ')) continue;
        if constexpr (detail::IsVector<T>::value) {
            require(take_mark('['), "expected [");
            while (!take_mark(']')) {
                require(value.empty() || take_mark(','), "expected , or ]");
                value.push_back(literal<typename T::value_type>());
            }
        } else if constexpr (std::is_same_v<T, std::string>) {
            require(take_mark('"'), "expected a quoted text");
            while (!take_if('"')) value += quoted_character();
        } else if constexpr (std::is_same_v<T, char>) {
            const auto text = literal<std::string>();
            require(text.size() == 1, "expected one character");
            value = text[0];
        } else if constexpr (std::is_same_v<T, bool>) {
            const std::string_view token = take_token("true or false", ",]");
            require(token == "true" || token == "false", "expected true or false");
            value = token == "true";
        } else {
            const std::string_view token = take_token("a number", ",]");
            const auto [end, error] =
                std::from_chars(token.data(), token.data() + token.size(), value);
            require(error == std::errc() && end == token.data() + token.size(),
                    "expected a number that fits its type");
        }
        return value;
    }

    char quoted_character() {
        require(!is_done(), "a quote is not closed");
        if (!take_if('\\')) return take();
        const char kind = take();
        if (kind != 'u') return kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
        std::string digits;
        while (digits.size() < 4) digits += take();
        return static_cast<char>(std::strtol(digits.c_str(), nullptr, 16));
    }

    bool starts_line_ = true;
};

/// A validator's main: `return grader::validate(read);`. `read` must take the whole input.
template <class Read>
int validate(Read read) {
    Input input;
    read(input);
    input.require(input.at_end(), "more follows after this line");
    return detail::exit_accepted;
}

// Checkers

/// A lenient reader. A mistake in the program's output is a wrong answer; one in the input or
/// the reference's answer is a fault of the exercise.
class Tokens : public detail::Scanner {
public:
    Tokens(const char* path, const std::string& label, int failure)
        : Scanner(detail::read_all(std::fopen(path, "rb")), label + " ", failure) {}

    template <class A, class B>
    std::common_type_t<A, B> integer(A least, B most, std::string_view name) {
        using Integer = std::common_type_t<A, B>;
        return parse<Integer>(word(name), static_cast<Integer>(least), static_cast<Integer>(most),
                              name);
    }
    double real(double least, double most, std::string_view name) {
        return parse(word(name), least, most, name);
    }

    std::string word(std::string_view name) {
        if (at_end()) refuse(std::string(name) + " is missing");
        return std::string(take_token(name));
    }

    /// Whether only white space is left.
    bool at_end() {
        for (;; take()) {
            if (is_done() && listens_) listen();
            if (is_done() || !is_blank(peek())) return is_done();
        }
    }

protected:
    /// Of standard input, which is read only as far as is needed.
    Tokens() : Scanner("", "output ", detail::exit_rejected), listens_(true) {}

private:
    void listen() {
        std::fflush(nullptr);
        for (int c; (c = std::getchar()) != EOF;) {
            append(static_cast<char>(c));
            if (is_blank(static_cast<char>(c))) return;
        }
    }

    bool listens_ = false;
};

namespace detail {

inline Tokens* program_output = nullptr;
inline bool is_interactor = false;

inline void require_end_of_output() {
    // A program may read until its input ends.
    if (is_interactor) std::fclose(stdout);
    if (program_output != nullptr)
        program_output->require(program_output->at_end(), "more follows after the answer");
}

}  // namespace detail

/// The output is wrong. Students see the message on public cases.
[[noreturn]] inline void reject(const std::string& message) {
    detail::finish(detail::exit_rejected, message);
}

/// The exercise is at fault, as when the output beats the reference. Nothing is graded.
[[noreturn]] inline void give_up(const std::string& message) {
    detail::finish(detail::exit_broken, message);
}

/// The output is acceptable, and earns this share of its case: from 0 to 1. It ends the checker, so
/// read all of the output first. Students see the message on public cases.
[[noreturn]] inline void give_score(double share, const std::string& message = "") {
    detail::require_end_of_output();
    std::FILE* file = std::fopen("score_multiplier.txt", "w");
    if (file == nullptr || std::fprintf(file, "%.17g\n", share) < 0 || std::fclose(file) != 0)
        give_up("the score cannot be written");
    detail::finish(detail::exit_accepted, message);
}

/// A checker's main: `return grader::check(argc, argv, judge);`. The output is right if
/// `judge(input, answer, output)` returns having read all of it.
template <class Judge>
int check(int argc, char** argv, Judge judge) {
    if (argc < 4) give_up("usage: checker INPUT ANSWER OUTPUT");
    Tokens input(argv[1], "input", detail::exit_broken);
    Tokens answer(argv[2], "answer", detail::exit_broken);
    Tokens output(argv[3], "output", detail::exit_rejected);
    detail::program_output = &output;
    judge(input, answer, output);
    detail::require_end_of_output();
    return detail::exit_accepted;
}

// Interactors

/// The student's program. Reading waits for it, and first flushes all that was written to it.
class StudentProgram : public Tokens {
public:
    StudentProgram() = default;

    template <class T>
    StudentProgram& operator<<(const T& value) {
        Output out;
        out << value;
        std::fwrite(out.text().data(), 1, out.text().size(), stdout);
        return *this;
    }
};

/// An interactor's main: `return grader::interact(argc, argv, talk);`. The program is right if
/// `talk(input, program)` returns and the program writes nothing more. `talk` may also take
/// `(input, answer, program)`.
template <class Talk>
int interact(int argc, char** argv, Talk talk) {
    if (argc < 3) give_up("usage: interactor INPUT ANSWER");
    Tokens input(argv[1], "input", detail::exit_broken);
    Tokens answer(argv[2], "answer", detail::exit_broken);
    StudentProgram program;
    detail::program_output = &program;
    detail::is_interactor = true;
    if constexpr (std::is_invocable_v<Talk, Tokens&, StudentProgram&>) {
        talk(input, program);
    } else {
        talk(input, answer, program);
    }
    detail::require_end_of_output();
    return detail::exit_accepted;
}

}  // namespace grader
