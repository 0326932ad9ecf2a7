#include "languages/cpp/build/elf_file.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace grader::cpp {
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

using Section = ElfW(Shdr);

struct SymbolTable {
    std::vector<ElfW(Sym)> symbols;
    std::string names;
    std::vector<Section> sections;
    Section own_section{};

    std::string_view name_of(const ElfW(Sym) & symbol) const {
        const std::string_view rest = std::string_view(names).substr(
            std::min<std::size_t>(symbol.st_name, names.size()), longest_symbol);
        return rest.substr(0, rest.find('\0'));
    }
};

SymbolTable symbol_table_of(const Descriptor& file) {
    const auto header = record_at<ElfW(Ehdr)>(file, 0);
    // A count too large for the header stands in the first section.
    const auto sections = records_at<Section>(
        file, header.e_shoff,
        header.e_shnum > 0 ? header.e_shnum : record_at<Section>(file, header.e_shoff).sh_size);
    const auto table = std::ranges::find(sections, ElfW(Word){SHT_SYMTAB}, &Section::sh_type);
    if (table == sections.end() || table->sh_link >= sections.size()) return {};
    const Section& strings = sections[table->sh_link];
    return {records_at<ElfW(Sym)>(file, table->sh_offset, table->sh_size / sizeof(ElfW(Sym))),
            table_at(file, strings.sh_offset, strings.sh_size), sections, *table};
}

// At the place that the records were read from.
template <class Record>
void write_back(std::string& bytes, std::uint64_t offset, const std::vector<Record>& records) {
    std::memcpy(bytes.data() + offset, records.data(), records.size() * sizeof(Record));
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
        const int type = ELF64_ST_TYPE(symbol.st_info);
        if (symbol.st_shndx != SHN_UNDEF && (type == STT_OBJECT || type == STT_TLS))
            symbols.variables.emplace(name);
    }
    return symbols;
}

void Symbols::add(const Symbols& other) {
    for (const auto part :
         {&Symbols::strong, &Symbols::weak, &Symbols::needed, &Symbols::variables})
        (this->*part).insert((other.*part).begin(), (other.*part).end());
}

std::string with_symbols_renamed(const Descriptor& object, const std::set<std::string>& names,
                                 std::string_view suffix) {
    SymbolTable table = symbol_table_of(object);
    std::string bytes = object.read_all();
    if (table.symbols.empty()) return bytes;
    std::set<std::size_t> renamed;
    std::set<std::size_t> their_sections;
    for (std::size_t i = 0; i < table.symbols.size(); ++i) {
        if (!names.contains(std::string(table.name_of(table.symbols[i])))) continue;
        renamed.insert(i);
        their_sections.insert(table.symbols[i].st_shndx);
    }
    // The linker keeps one group of sections for each name, so the groups need new names too.
    for (const Section& group : table.sections) {
        if (group.sh_type != SHT_GROUP || group.sh_info >= table.symbols.size()) continue;
        const auto words = records_at<ElfW(Word)>(object, group.sh_offset,
                                                  std::min<std::uint64_t>(group.sh_size / 4, 16));
        for (std::size_t i = 1; i < words.size(); ++i) {  // The first holds flags.
            if (their_sections.contains(words[i])) renamed.insert(group.sh_info);
        }
    }
    for (const std::size_t i : renamed) {
        const std::string name = std::string(table.name_of(table.symbols[i])).append(suffix);
        table.symbols[i].st_name = static_cast<ElfW(Word)>(table.names.size());
        table.names += name + '\0';
    }
    Section& strings = table.sections[table.own_section.sh_link];
    strings.sh_offset = bytes.size();
    strings.sh_size = table.names.size();
    write_back(bytes, table.own_section.sh_offset, table.symbols);
    write_back(bytes, record_at<ElfW(Ehdr)>(object, 0).e_shoff, table.sections);
    return bytes + table.names;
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

}  // namespace grader::cpp
