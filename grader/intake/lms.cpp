#include "intake/lms.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <regex>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "intake/names.hpp"
#include "intake/outline.hpp"

namespace grader::intake {
namespace {

// std::regex recurses for each byte, and an archive's names can be of any length.
bool fits(const std::string& name, std::smatch& parts, const std::regex& pattern) {
    return name.size() < 1000 && std::regex_match(name, parts, pattern);
}

// Empty if it cannot be read; whoever needs the file reports that.
std::string peek(const Item& file) {
    try {
        return clean_text(read_item(file, largest_source));
    } catch (const InputError&) {
        return {};
    }
}

Item renamed(Item item, std::string_view name) {
    if (!trim(name).empty() && name != "." && name != "..") item.name = name;
    return item;
}

std::optional<Upload> canvas_upload(const Item& item) {
    static const std::regex named(
        R"((.*?)_(LATE_|late_)?(\d+)_(?:(\d{3,18})_(.+)|(?:text|link)\.html))");
    static const std::regex anonymous(
        R"(()(LATE_anon_|anon_LATE_|anon_late_|anon_)(\w{5})_(\d{3,18})_(.+))");
    std::smatch parts;
    if (item.is_folder() || (!fits(item.name, parts, anonymous) && !fits(item.name, parts, named)))
        return std::nullopt;
    const bool is_late = contains(to_lower(parts.str(2)), "late");
    return Upload{{parts[3], parts[parts.length(1) > 0 ? 1 : 3], {.marked_late = is_late}},
                  renamed(item, parts.str(5)),
                  parse_integer(parts.str(4)).value_or(0)};
}

std::optional<Upload> moodle_upload(const Item& item) {
    static const std::regex pattern(R"((.*?)_(\d+)_assignsubmission_([a-z]+)_?(.*))");
    std::smatch parts;
    if (!fits(item.name, parts, pattern)) return std::nullopt;
    Item own = renamed(item, parts.str(4));
    if (item.is_folder() && parts.length(4) == 0) own.name = parts[3];
    return Upload{{parts[2], parts[1]}, std::move(own)};
}

// Until the receipts are read, `student` holds the assignment's title too.
std::optional<Upload> blackboard_upload(const Item& item) {
    static const std::regex pattern(
        R"((.+?_.+?)_attempt_(\d{4})-(\d\d)-(\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
    std::smatch parts;
    if (!fits(item.name, parts, pattern)) return std::nullopt;
    using namespace std::chrono;
    const auto number = [&](std::size_t part) { return std::stoi(parts[part]); };
    const year_month_day date = year(number(2)) / number(3) / number(4);
    if (!date.ok()) return std::nullopt;
    const WallTime time =
        local_days(date) + hours(number(5)) + minutes(number(6)) + seconds(number(7));
    return Upload{.from = {.student = parts[1], .timing = {.recorded = time}},
                  .item = item,
                  .is_work = parts[8].matched};
}

struct Receipts {
    std::map<std::string, HandIn> people;          // By "title_user".
    std::map<std::string, std::string> originals;  // By the name in the download.
    std::string title;                             // With its `_`.

    void read(const Upload& receipt) {
        static const std::regex person(R"([^:]+: *(.*?) *\(([^()]+)\))");
        const std::string& key = receipt.from.student;
        std::string original;
        for (const std::string& raw : split_lines(to_nfc(peek(receipt.item)))) {
            const std::string line(trim(raw));
            const std::string value(trim(std::string_view(line).substr(line.find(':') + 1)));
            std::smatch parts;
            if (!people.contains(key) && fits(line, parts, person) &&
                key.ends_with("_" + parts.str(2))) {
                people[key] = {parts[2], parts[1]};
                title = key.substr(0, key.size() - parts.str(2).size());
            } else if (line.starts_with("Original filename:")) {
                original = base_of(value);
            } else if (line.starts_with("Filename:") && value.starts_with(key + "_attempt_")) {
                originals[value] = std::exchange(original, {});
            }
        }
    }
};

// Titles and user names may both hold `_`, but all of a class share the title.
std::string shared_title(const std::vector<Upload>& uploads) {
    std::string shared = uploads.front().from.student;
    for (const Upload& upload : uploads)
        shared.erase(std::ranges::mismatch(shared, upload.from.student).in1, shared.end());
    return shared.substr(0, shared.rfind('_') + 1);
}

void apply_receipts(std::vector<Upload>& uploads) {
    Receipts receipts{.title = shared_title(uploads)};
    for (const Upload& upload : uploads) {
        if (!upload.is_work) receipts.read(upload);
    }
    constexpr std::size_t stamp = std::string_view("_attempt_2026-10-05-23-58-01_").size();
    for (Upload& upload : uploads) {
        const std::string key = upload.from.student;
        HandIn& person = receipts.people[key];
        if (person.student.empty()) {
            const bool has_title = !receipts.title.empty() && key.starts_with(receipts.title);
            person.student = key.substr(has_title ? receipts.title.size() : key.rfind('_') + 1);
        }
        upload.from.student = person.student;
        upload.from.name = person.name.empty() ? person.student : person.name;
        if (!upload.is_work) continue;
        const std::string stored = upload.item.name;
        const std::string& original = receipts.originals[stored];
        upload.item =
            renamed(upload.item, original.empty() ? stored.substr(key.size() + stamp) : original);
    }
}

std::string to_text(WallTime time) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(time.time_since_epoch().count()));
}

std::vector<Item> latest_by_time(const std::vector<Upload>& uploads, Delivery& delivery) {
    std::map<std::optional<WallTime>, std::vector<Item>> attempts;
    for (const Upload& upload : uploads) {
        std::vector<Item>& items = attempts[upload.from.timing.recorded];
        if (upload.is_work) items.push_back(upload.item);
    }
    const auto& [latest, items] = *attempts.rbegin();
    for (const auto& [time, older] : attempts) {
        if (!time || !latest || time == latest) continue;
        const bool is_loss = older.size() > items.size();
        (is_loss ? delivery.attention : delivery.notes)
            .push_back(fmt::format(
                "The attempt of {} counts, not that of {}{}.", to_text(*latest), to_text(*time),
                is_loss ? ", which has more files. To grade that one, remove the later" : ""));
    }
    return items;
}

// Canvas calls a second main.cpp main-1.cpp; but part-1.cpp may be the name that was meant.
std::string name_before_canvas(const std::string& name, const std::set<std::string>& included,
                               const std::vector<AssignedExercise>& exercises) {
    static const std::regex numbered(R"(([^.]+)-[1-9]\d?(\..*))");
    const bool is_asked = std::ranges::any_of(exercises, [&](const AssignedExercise& exercise) {
        return is_named_after(stem_of(name), exercise) &&
               (contains(to_lower(exercise.file + " " + exercise.id), to_lower(stem_of(name))) ||
                !is_named_after(name.substr(0, name.rfind('-')), exercise));
    });
    std::smatch parts;
    if (is_asked || included.contains(to_lower(name)) || !fits(name, parts, numbered)) return name;
    return parts.str(1) + parts.str(2);
}

// Two helpers that define nothing in common are two files, whatever their names.
bool are_versions(const Item& older, const Item& newer) {
    if (!is_source_name(older.name) || older.name == newer.name) return true;
    const Outline before = outline_of(peek(older));
    const Outline after = outline_of(peek(newer));
    return before.defined.empty() || after.defined.empty() ||
           std::ranges::any_of(before.defined, [&](const std::string& word) {
               return after.defined.contains(word);
           });
}

std::vector<Item> latest_on_canvas(std::vector<Upload> uploads,
                                   const std::vector<AssignedExercise>& exercises,
                                   Delivery& delivery) {
    std::set<std::string> included;
    for (const Upload& upload : uploads) {
        if (!is_code_name(upload.item.name)) continue;
        for (const std::string& written : outline_of(peek(upload.item)).includes)
            included.insert(to_lower(base_of(written)));
    }
    // Newest first: by Canvas's number, then by the number in the name.
    std::ranges::sort(uploads, std::greater(), [](const Upload& upload) {
        return std::tuple(upload.serial, upload.item.name.size(), upload.item.name);
    });
    std::map<std::string, Item> latest;
    std::vector<Item> items;
    for (const Upload& upload : uploads) {
        const Item& item = upload.item;
        const std::string name = name_before_canvas(item.name, included, exercises);
        const auto [kept, is_new] = latest.emplace(name, item);
        if (is_new) {
            items.push_back(renamed(item, name));
            if (name != item.name)
                delivery.notes.push_back(printable_line(
                    fmt::format("Renamed {} to {}, undoing Canvas's numbering.", item.name, name)));
        } else if (name == item.name || are_versions(item, kept->second)) {
            delivery.notes.push_back(printable_line(fmt::format(
                "The later upload {} counts, not the earlier {}.", kept->second.name, item.name)));
        } else {
            items.push_back(item);
        }
    }
    return items;
}

}  // namespace

std::optional<LmsListing> read_as_lms(const std::vector<Item>& items) {
    std::optional<LmsListing> best;
    // Canvas comes last, since its pattern fits some names of the others.
    for (const auto& [lms, upload_of] :
         {std::pair(Lms::moodle, &moodle_upload), std::pair(Lms::blackboard, &blackboard_upload),
          std::pair(Lms::canvas, &canvas_upload)}) {
        LmsListing listing{lms};
        for (const Item& item : items) {
            if (std::optional<Upload> upload = upload_of(item)) {
                listing.uploads.push_back(std::move(*upload));
            } else {
                listing.rest.push_back(item);
            }
        }
        if (listing.uploads.size() > (best ? best->uploads.size() : 0)) best = std::move(listing);
    }
    if (best && best->lms == Lms::blackboard) apply_receipts(best->uploads);
    return best;
}

std::string name_of_lms(Lms lms) {
    return lms == Lms::canvas ? "Canvas" : lms == Lms::moodle ? "Moodle" : "Blackboard";
}

std::vector<Item> latest_attempt(Lms lms, const std::vector<Upload>& uploads,
                                 const std::vector<AssignedExercise>& exercises,
                                 Delivery& delivery) {
    return lms == Lms::canvas ? latest_on_canvas(uploads, exercises, delivery)
                              : latest_by_time(uploads, delivery);
}

}  // namespace grader::intake
