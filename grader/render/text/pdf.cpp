#include "render/text/pdf.hpp"

#include <fmt/format.h>

#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::render {
namespace {

// Of an A4 page in Courier at 9 points.
constexpr std::size_t pdf_columns = 94;
constexpr std::size_t pdf_rows = 66;

/// The drawing commands of each page. `text` has a byte for each letter.
std::vector<std::string> pdf_pages(const std::string& text) {
    std::vector<std::string> pages;
    std::size_t rows = 0;
    for (const std::string& line : split_lines(replace_all(text, "\t", "    "))) {
        for (std::size_t at = 0; at == 0 || at < line.size(); at += pdf_columns) {
            if (rows++ % pdf_rows == 0) pages.emplace_back();
            std::string row = line.substr(at, pdf_columns);
            for (const std::string special : {"\\", "(", ")"})
                row = replace_all(row, special, "\\" + special);
            pages.back() += "(" + row + ") '\n";
        }
    }
    return pages;
}

}  // namespace

std::optional<std::string> text_as_pdf(std::string_view text) {
    const auto letters = transcode(replace_all(text, "−", "-"), "UTF-8", "CP1252");
    if (!letters) return std::nullopt;
    // They are numbered from 1. The second lists the pages.
    std::vector<std::string> objects = {
        "<< /Type /Catalog /Pages 2 0 R >>", "",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"};
    std::vector<std::string> pages;
    for (const std::string& rows : pdf_pages(*letters)) {
        const std::string stream = "BT /F 9 Tf 11 TL 44 790 Td\n" + rows + "ET";
        objects.push_back(
            fmt::format("<< /Length {} >>\nstream\n{}\nendstream", stream.size(), stream));
        objects.push_back(
            fmt::format("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {} 0 R "
                        "/Resources << /Font << /F 3 0 R >> >> >>",
                        objects.size()));
        pages.push_back(fmt::format("{} 0 R", objects.size()));
    }
    objects[1] =
        fmt::format("<< /Type /Pages /Count {} /Kids [{}] >>", pages.size(), join(pages, " "));

    std::string pdf = "%PDF-1.4\n";
    std::string places = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        places += fmt::format("{:010} 00000 n \n", pdf.size());
        pdf += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
    }
    return fmt::format("{}{}trailer\n<< /Size {} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", pdf,
                       places, objects.size() + 1, pdf.size());
}

}  // namespace grader::render
