// How `similar` reads C++.
#include "languages/cpp/parts.hpp"
#include "languages/cpp/similarity/separate_programs.hpp"
#include "languages/cpp/similarity/symbols.hpp"
#include "languages/cpp/similarity/unsigned_source.hpp"

namespace grader::cpp {
namespace {

class CppReading final : public similarity::Reading {
public:
    similarity::SymbolReader reader(const std::vector<SourceFile>& given) const override {
        return reading::symbol_reader(given);
    }

    std::vector<similarity::SeparateProgram> programs_in(const std::vector<SourceFile>& files,
                                                         const Exercise& exercise,
                                                         bool prefers_named) const override {
        return reading::separate_programs(files, exercise, prefers_named);
    }

    std::vector<SourceFile> helpers(const std::vector<SourceFile>& spares,
                                    const std::vector<SourceFile>& files) const override {
        return reading::helpers_among(spares, files);
    }

    std::string without_names(std::string_view source, std::string_view given) const override {
        return reading::unsigned_source(source, given);
    }
};

}  // namespace

const similarity::Reading& reading_part() {
    static const CppReading part;
    return part;
}

}  // namespace grader::cpp
