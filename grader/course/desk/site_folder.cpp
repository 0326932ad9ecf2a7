#include "course/desk/site_folder.hpp"

#include "base/errors.hpp"
#include "course/ledger/record_json.hpp"

namespace grader::store {

void fields(auto& io, Same<desk::SiteSetup> auto& setup) {
    io("address", setup.address);
    io("roster", setup.roster);
    io("assignments", setup.assignments);
    io("course", setup.course);
    io("cache", setup.cache);
    io("time_scale", setup.time_scale);
}

}  // namespace grader::store

namespace grader::desk {
namespace {

fs::path prepared_root(const fs::path& root, SiteFolder::Absent absent) {
    if (is_site_folder(root)) return fs::canonical(root);
    if (absent == SiteFolder::Absent::refused) {
        throw InputError({root}, "this is not a site's folder",
                         "Give the folder that `grader serve` has as --data.");
    }
    // A disk that is mounted there has a lost+found.
    const std::vector<fs::path> inside = list_folder(root);
    if (fs::is_regular_file(root) ||
        (!inside.empty() && inside != std::vector{root / "lost+found"})) {
        throw InputError({root}, "this holds other files, and is not a site's folder",
                         "Give --data a new or empty folder.");
    }
    make_folders(root);
    fs::permissions(root, fs::perms::owner_all);
    flush_folder_of(fs::canonical(root));
    return fs::canonical(root);
}

}  // namespace

bool is_site_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path / site_ledger_file, error);
}

SiteFolder::SiteFolder(const fs::path& root, Absent absent)
    : root_(prepared_root(root, absent)),
      // The file remembers its log. A copy has none until it is served, so that hosts can share it.
      ledger_(root_ / site_ledger_file,
              absent == Absent::made ? ledger::Journal::write_ahead : ledger::Journal::rollback) {}

std::optional<SiteSetup> SiteFolder::setup() const {
    const std::optional<ledger::Entry> entry = ledger_.latest(ledger::Kind::setup);
    return entry ? std::optional(ledger::record_in<SiteSetup>(*entry, site_ledger_file))
                 : std::nullopt;
}

std::vector<SiteSetup> SiteFolder::setups() const {
    std::vector<SiteSetup> all;
    ledger_.each(ledger::Kind::setup, {}, [&](const ledger::Entry& entry) {
        all.push_back(ledger::record_in<SiteSetup>(entry, site_ledger_file));
    });
    return all;
}

void SiteFolder::keep(const SiteSetup& setup) const {
    const std::string body = ledger::body_of(setup);
    const std::optional<ledger::Entry> known = ledger_.latest(ledger::Kind::setup);
    if (!known || known->body != body)
        ledger_.append({{.kind = ledger::Kind::setup, .body = body}});
}

}  // namespace grader::desk
