#include "course/desk/attempts.hpp"

#include <algorithm>

#include "course/ledger/record_json.hpp"
#include "store/grade_json.hpp"

namespace grader::store {

void fields(auto& io, Same<desk::KeptFile> auto& file) {
    io("name", file.name);
    io("digest", file.digest);
    io("size", file.size);
}

void fields(auto& io, Same<desk::Receipt> auto& receipt) {
    io("assignment", receipt.assignment);
    fields(io, receipt.time);
    io("size", receipt.size);
    io("sent", receipt.sent);
    io("matched", receipt.matched);
    io("tests", receipt.tests);
    io("code", receipt.code);
    io("named_code", receipt.named_code);
    io("is_repeat", receipt.is_repeat);
}

void fields(auto& io, Same<desk::Outcome> auto& outcome) {
    io("basis", outcome.basis);
    io("code", outcome.code);
    io("files", outcome.files);
    io("parts", outcome.parts);
    io("results", outcome.results);
    io("is_explained", outcome.is_explained);
    io("had_fault", outcome.had_fault);
}

}  // namespace grader::store

namespace grader::desk {
namespace {

using ledger::Kind;

Receipt receipt_in(const ledger::Entry& entry) {
    auto receipt = ledger::record_in<Receipt>(entry, site_ledger_file);
    receipt.id = entry.name;
    receipt.student = entry.student;
    return receipt;
}

std::string outcome_name(const Receipt& receipt, Scope scope) {
    return receipt.id + "/" + name_of(scope);
}

// In one transaction, without those that the ledger has already.
void append_new(const SiteFolder& site, const ledger::Entries& entries) {
    std::vector<ledger::Entry> fresh;
    for (const ledger::Entry& entry : entries.all()) {
        const auto known = site.ledger().latest(entry.kind, entry.student, entry.name);
        if (!known || known->body != entry.body) fresh.push_back(entry);
    }
    if (!fresh.empty()) site.ledger().append(fresh);
}

ledger::Entry kept_entry(const SiteFolder& site, const Receipt& receipt, Kind kind,
                         const Digest& name) {
    if (auto entry = site.ledger().latest(kind, receipt.student, name)) return std::move(*entry);
    throw Fault(FaultKind::system, "the site's ledger lacks a part of the attempt " + receipt.id);
}

std::string list_of(const std::vector<SentFile>& files) {
    std::vector<KeptFile> kept;
    kept.reserve(files.size());
    for (const SentFile& file : files)
        kept.push_back({file.name, hash_of(file.bytes), {file.bytes.size()}});
    return ledger::body_of(kept);
}

}  // namespace

std::string tag_of(const std::string& assignment) {
    return hash_of(assignment).substr(0, 6);
}

std::vector<Receipt> receipts_of(const SiteFolder& site, const std::string& assignment,
                                 const std::vector<std::string>& students) {
    std::vector<ledger::Entry> entries;
    for (const std::string& student : students) {
        std::ranges::move(site.ledger().starting_with(Kind::receipt, student, tag_of(assignment)),
                          std::back_inserter(entries));
    }
    std::ranges::sort(entries, {}, &ledger::Entry::id);
    std::vector<Receipt> receipts;
    for (const ledger::Entry& entry : entries) {
        Receipt receipt = receipt_in(entry);
        if (receipt.assignment == assignment) receipts.push_back(std::move(receipt));
    }
    return receipts;
}

std::optional<Receipt> find_receipt(const SiteFolder& site, const std::string& student,
                                    const std::string& id) {
    const std::optional<ledger::Entry> entry = site.ledger().latest(Kind::receipt, student, id);
    return entry ? std::optional(receipt_in(*entry)) : std::nullopt;
}

std::vector<KeptFile> kept_files(const SiteFolder& site, const Receipt& receipt) {
    return ledger::record_in<std::vector<KeptFile>>(
        kept_entry(site, receipt, Kind::files, receipt.sent), site_ledger_file);
}

std::vector<SentFile> sent_files(const SiteFolder& site, const Receipt& receipt) {
    std::vector<SentFile> files;
    for (const KeptFile& file : kept_files(site, receipt))
        files.push_back({file.name, kept_entry(site, receipt, Kind::bytes, file.digest).body});
    return files;
}

ledger::AttemptFiles stored_files(const SiteFolder& site, const Receipt& receipt,
                                  const Digest& name) {
    return ledger::files_in(site.ledger(), receipt.student, name);
}

bool has_files(const Receipt& receipt, const std::vector<SentFile>& files) {
    return receipt.sent == hash_of(list_of(files));
}

void keep_attempt(const SiteFolder& site, Receipt& receipt, std::vector<SentFile> files,
                  ledger::AttemptFiles matched) {
    ledger::Entries entries(receipt.student);
    receipt.id = tag_of(receipt.assignment) + random_name().substr(0, 12);
    receipt.sent = entries.keep(Kind::files, list_of(files));
    for (SentFile& file : files) entries.keep(Kind::bytes, std::move(file.bytes));
    receipt.matched = ledger::put_files(entries, std::move(matched));
    for (const ledger::Entry& entry : entries.all()) receipt.size.count += entry.body.size();
    entries.add(Kind::receipt, receipt.id, ledger::body_of(receipt));
    append_new(site, entries);
}

std::optional<Outcome> outcome_of(const SiteFolder& site, const Receipt& receipt, Scope scope) {
    const auto entry =
        site.ledger().latest(Kind::outcome, receipt.student, outcome_name(receipt, scope));
    return entry ? std::optional(ledger::record_in<Outcome>(*entry, site_ledger_file))
                 : std::nullopt;
}

Result stored_result(const SiteFolder& site, const Receipt& receipt, const Digest& name) {
    return ledger::record_in<Result>(kept_entry(site, receipt, Kind::result, name),
                                     site_ledger_file);
}

void keep_outcome(const SiteFolder& site, const Receipt& receipt, Scope scope, Outcome outcome,
                  ledger::AttemptFiles files, const std::vector<Result>& results) {
    ledger::Entries entries(receipt.student);
    outcome.files = ledger::put_files(entries, std::move(files));
    outcome.results.clear();
    for (const Result& result : results)
        outcome.results.push_back(entries.keep(Kind::result, ledger::body_of(result)));
    entries.add(Kind::outcome, outcome_name(receipt, scope), ledger::body_of(outcome));
    append_new(site, entries);
}

}  // namespace grader::desk
