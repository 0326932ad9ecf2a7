// Fuzz targets for resolving a submission's #includes, and for reading its object files.
#include <link.h>

#include <algorithm>
#include <array>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "fuzz/target.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/build/staging.hpp"

namespace grader::fuzz {
namespace {

// The texts of four files, with bars between them. Errors must keep their line numbers.
void fuzz_includes(std::string_view input) {
    std::vector<SourceFile> files;
    for (const char* name : {"src/main.cpp", "Graph.h", "lib/graph.h", "lib/deep/add.tpp"})
        files.push_back({name, std::string(take_until(input, "|"))});
    const cpp::Staging staging(files);
    const cpp::FileSet included = staging.with_includes(0);
    REQUIRE(included.contains(0) && *included.rbegin() < files.size());
    const cpp::Unit unit = staging.unit(0);
    REQUIRE(std::ranges::count(unit.files.at(0).text, '\n') >=
            std::ranges::count(files[0].text, '\n'));
    for (const cpp::StagedFile& file : unit.files) {
        REQUIRE(!file.path.starts_with('/') &&
                std::ranges::count(split(file.path, '/'), "..") == 0);
    }
}

const Target includes_target(
    "includes", fuzz_includes,
    {"#include \"..\\lib\\GRAPH.H\"\n# include <Graph.h> // a\n|#include \"add.tpp\"\n|"
     "#include \"deep/add.tpp\"\n|#include \"../../src/main.cpp\"\n"});

void fuzz_object_file(std::string_view bytes) {
    const Descriptor file = Descriptor::in_memory(bytes);
    const cpp::Symbols symbols = cpp::symbols_of(file);
    for (const auto* names : {&symbols.strong, &symbols.weak, &symbols.needed}) {
        for (const std::string& name : *names) REQUIRE(contains(bytes, name));
    }
    cpp::loaded_size(file);
}

// Defines main, needs f, and has one segment.
std::string sample_object_file() {
    struct File {
        ElfW(Ehdr) header;
        ElfW(Phdr) segment;
        std::array<ElfW(Shdr), 2> sections;
        std::array<ElfW(Sym), 2> symbols;
        std::array<char, 8> names;
    };
    constexpr unsigned char global = STB_GLOBAL << 4;
    const File file{
        {.e_phoff = offsetof(File, segment),
         .e_shoff = offsetof(File, sections),
         .e_phnum = 1,
         .e_shnum = 2},
        {.p_type = PT_LOAD, .p_memsz = 4096},
        {{{.sh_type = SHT_SYMTAB,
           .sh_offset = offsetof(File, symbols),
           .sh_size = sizeof(File::symbols),
           .sh_link = 1},
          {.sh_type = SHT_STRTAB,
           .sh_offset = offsetof(File, names),
           .sh_size = sizeof(File::names)}}},
        {{{.st_name = 0, .st_info = global, .st_shndx = 1}, {.st_name = 5, .st_info = global}}},
        {"main\0f"}};
    return {reinterpret_cast<const char*>(&file), sizeof file};
}

const Target object_file_target("object-file", fuzz_object_file, {sample_object_file()});

}  // namespace
}  // namespace grader::fuzz
