// The start of every generated driver: reads and writes the literals of model/signature.hpp.
// It is C++11, and calls only C functions whose names no student gives to a global.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

class LiteralReader {
public:
    LiteralReader() {
        char block[4096];
        for (std::size_t count; (count = std::fread(block, 1, sizeof block, stdin)) > 0;) {
            text_.append(block, count);
        }
        at_ = &text_[0];
    }

    void read(int& value) { value = static_cast<int>(std::strtol(start(), &at_, 10)); }
    void read(long long& value) { value = std::strtoll(start(), &at_, 10); }
    void read(double& value) { value = std::strtod(start(), &at_); }

    void read(bool& value) {
        value = *start() == 't';
        while (*at_ >= 'a' && *at_ <= 'z') ++at_;
    }

    void read(char& value) {
        std::string text;
        read(text);
        value = text[0];
    }

    void read(std::string& value) {
        expect('"');
        while (*at_ != '"' && at_ != text_.data() + text_.size()) value += next_character();
        expect('"');
    }

    template <class T>
    void read(std::vector<T>& values) {
        expect('[');
        while (*start() != ']') {
            if (!values.empty()) expect(',');
            T value{};
            read(value);
            values.push_back(static_cast<T&&>(value));
        }
        expect(']');
    }

private:
    char* start() {
        while (*at_ == ' ' || (*at_ >= '\t' && *at_ <= '\r')) ++at_;
        return at_;
    }

    void expect(char wanted) {
        if (*start() != wanted) {
            std::fprintf(stderr, "the test's arguments are malformed: expected %c\n", wanted);
            std::exit(2);
        }
        ++at_;
    }

    char next_character() {
        if (*at_ != '\\') return *at_++;
        const char kind = at_[1];
        at_ += 2;
        if (kind != 'u') return kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
        at_ += 4;
        return static_cast<char>(std::strtol(std::string(at_ - 4, 4).c_str(), nullptr, 16));
    }

    std::string text_;
    char* at_;
};

inline void put(std::FILE* out, int value) {
    std::fprintf(out, "%d", value);
}
inline void put(std::FILE* out, long long value) {
    std::fprintf(out, "%lld", value);
}
inline void put(std::FILE* out, long double unfit_value) {
    std::fprintf(out, "%.21Lg", unfit_value);
}
inline void put(std::FILE* out, bool value) {
    std::fputs(value ? "true" : "false", out);
}

// The short form, where it reads back as the same number.
inline void put(std::FILE* out, double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.15g", value);
    std::fprintf(out, std::strtod(text, nullptr) == value ? "%.15g" : "%.17g", value);
}

inline void put(std::FILE* out, const std::string& value) {
    std::fputc('"', out);
    for (const char c : value) {
        if (c == '"' || c == '\\' || c == '\n' || c == '\t' || c == '\r') {
            std::fprintf(out, "\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : c == '\r' ? 'r' : c);
        } else if (static_cast<unsigned char>(c) < 0x20) {
            std::fprintf(out, "\\u%04x", c);
        } else {
            std::fputc(c, out);
        }
    }
    std::fputc('"', out);
}

inline void put(std::FILE* out, char value) {
    put(out, std::string(1, value));
}

template <class T>
void put(std::FILE* out, const std::vector<T>& values) {
    std::fputc('[', out);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0) std::fputs(", ", out);
        put(out, values[i]);
    }
    std::fputc(']', out);
}

// On a descriptor of its own, so that prints inside the function do no harm.
template <class T>
int deliver(const T& result) {
    std::FILE* out = fdopen(3, "w");
    if (out == nullptr) return 2;
    put(out, result);
    std::fputc('\n', out);
    return std::fclose(out) == 0 ? 0 : 2;
}

}  // namespace
