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

}  // namespace

Symbols symbols_of(const Descriptor& file) {
    using Section = ElfW(Shdr);
    const auto header = record_at<ElfW(Ehdr)>(file, 0);
    // A count too large for the header stands in the first section.
    const auto sections = records_at<Section>(
        file, header.e_shoff,
        header.e_shnum > 0 ? header.e_shnum : record_at<Section>(file, header.e_shoff).sh_size);
    const auto table = std::ranges::find(sections, ElfW(Word){SHT_SYMTAB}, &Section::sh_type);
    if (table == sections.end() || table->sh_link >= sections.size()) return {};
    const Section& strings = sections[table->sh_link];
    const std::string names = table_at(file, strings.sh_offset, strings.sh_size);

    Symbols symbols;
    std::uint64_t kept = 0;  // Many symbols can share the bytes of one long name.
    for (const auto& symbol :
         records_at<ElfW(Sym)>(file, table->sh_offset, table->sh_size / sizeof(ElfW(Sym)))) {
        const int binding = ELF64_ST_BIND(symbol.st_info);
        if (binding == STB_LOCAL || symbol.st_name >= names.size()) continue;
        const std::string_view rest =
            std::string_view(names).substr(symbol.st_name, longest_symbol);
        const std::string_view name = rest.substr(0, rest.find('\0'));
        if ((kept += name.size()) > largest_table.count) break;
        (symbol.st_shndx == SHN_UNDEF ? symbols.needed
         : binding == STB_GLOBAL      ? symbols.strong
                                      : symbols.weak)
            .emplace(name);
    }
    return symbols;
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
