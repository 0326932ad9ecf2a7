#include "toolchain/build/elf_file.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace grader::toolchain {
namespace {

constexpr Bytes largest_table = mib(64);
constexpr std::size_t longest_symbol = 4096;

std::string table_at(const Descriptor& file, std::uint64_t offset, std::uint64_t size) {
    const std::uint64_t end = file.size().count;
    if (offset >= end) return {};
    return file.read_at(offset, Bytes{std::min({size, end - offset, largest_table.count})});
}

// As many of them as the file holds.
template <class Record>
std::vector<Record> records_at(const Descriptor& file, std::uint64_t offset, std::uint64_t count) {
    const std::string bytes = table_at(file, offset, count * sizeof(Record));
    std::vector<Record> records(bytes.size() / sizeof(Record));
    if (!records.empty())
        std::memcpy(records.data(), bytes.data(), records.size() * sizeof(Record));
    return records;
}

template <class Record>
Record record_at(const Descriptor& file, std::uint64_t offset) {
    const std::vector<Record> records = records_at<Record>(file, offset, 1);
    return records.empty() ? Record{} : records[0];
}

struct SymbolTable {
    std::vector<ElfW(Sym)> symbols;
    std::string names;

    std::string_view name_of(const ElfW(Sym) & symbol) const {
        const std::string_view rest = std::string_view(names).substr(
            std::min<std::size_t>(symbol.st_name, names.size()), longest_symbol);
        return rest.substr(0, rest.find('\0'));
    }
};

SymbolTable symbol_table_of(const Descriptor& file) {
    using Section = ElfW(Shdr);
    const auto header = record_at<ElfW(Ehdr)>(file, 0);
    // A count too large for the header stands in the first section.
    const auto sections = records_at<Section>(
        file, header.e_shoff,
        header.e_shnum > 0 ? header.e_shnum : record_at<Section>(file, header.e_shoff).sh_size);
    const auto table = std::ranges::find(sections, ElfW(Word){SHT_SYMTAB}, &Section::sh_type);
    if (table == sections.end() || table->sh_link >= sections.size()) return {};
    const Section& strings = sections[table->sh_link];
    return {records_at<ElfW(Sym)>(file, table->sh_offset, table->sh_size / sizeof(ElfW(Sym))),
            table_at(file, strings.sh_offset, strings.sh_size)};
}

}  // namespace

Symbols symbols_of(const Descriptor& file) {
    const SymbolTable table = symbol_table_of(file);
    Symbols symbols;
    std::uint64_t kept = 0;  // Many symbols can share the bytes of one long name.
    for (const auto& symbol : table.symbols) {
        const int binding = ELF64_ST_BIND(symbol.st_info);
        if (binding == STB_LOCAL || symbol.st_name >= table.names.size()) continue;
        const std::string_view name = table.name_of(symbol);
        if ((kept += name.size()) > largest_table.count) break;
        (symbol.st_shndx == SHN_UNDEF ? symbols.needed
         : binding == STB_GLOBAL      ? symbols.strong
                                      : symbols.weak)
            .emplace(name);
    }
    return symbols;
}

std::pair<std::string, Bytes> largest_variable(const Descriptor& program) {
    const SymbolTable table = symbol_table_of(program);
    ElfW(Sym) largest{};
    for (const auto& symbol : table.symbols) {
        if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size > largest.st_size)
            largest = symbol;
    }
    return {std::string(table.name_of(largest)), Bytes{largest.st_size}};
}

Bytes loaded_size(const Descriptor& program) {
    const auto header = record_at<ElfW(Ehdr)>(program, 0);
    Bytes size;
    for (const auto& segment : records_at<ElfW(Phdr)>(program, header.e_phoff, header.e_phnum)) {
        if (segment.p_type == PT_LOAD) size = size + Bytes{segment.p_memsz};
    }
    return size;
}

}  // namespace grader::toolchain
