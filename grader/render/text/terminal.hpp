// Colour, width and progress on a terminal; plain lines in a pipe.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

namespace grader::render {

enum class Tone { plain, strong = 1, faint = 2, bad = 31, good = 32, notice = 33 };

struct TextStyle {
    bool colour = false;
    std::size_t width = 80;

    std::string paint(Tone tone, std::string_view text) const;
};

/// Whether it takes colours and moves its cursor.
bool is_capable_terminal(int descriptor);

/// For text that is written to `descriptor`.
TextStyle style_for(int descriptor);

/// A paragraph broken to the style's width, each line behind `indent` and ending in a newline.
std::string paragraph(std::string_view text, std::string_view indent, const TextStyle& style);

/// On stderr: one line that rewrites itself on a terminal, else a line a step.
class Progress {
public:
    explicit Progress(std::size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance(std::string_view what);

private:
    std::mutex mutex_;
    std::size_t total_;
    std::size_t done_ = 0;
    bool in_place_;
};

}  // namespace grader::render
