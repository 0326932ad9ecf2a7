#include "course/lms/systems/gradescope/metadata.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "store/json.hpp"

namespace grader::lms {
namespace {

constexpr const char* metadata_remedy = "Give the submission_metadata.json that Gradescope wrote.";

nlohmann::json parse_metadata(const fs::path& file) {
    std::string text;
    try {
        text = clean_text(read_file(file));
        return nlohmann::json::parse(text);
    } catch (const Fault& fault) {
        throw InputError({file}, fault.what(), metadata_remedy);
    } catch (const nlohmann::json::parse_error& error) {
        const std::string before = text.substr(0, error.byte - 1);
        throw InputError({file, static_cast<int>(std::ranges::count(before, '\n') + 1),
                          static_cast<int>(before.size() - before.rfind('\n'))},
                         "this is not valid JSON", metadata_remedy);
    } catch (const nlohmann::json::exception& error) {
        throw InputError({file}, shorten(error.what(), 200), metadata_remedy);
    }
}

// The first of `places` that holds anything.
Instant metadata_time(const nlohmann::json& metadata, const std::vector<std::string>& places,
                      const fs::path& file) {
    for (const std::string& place : places) {
        const nlohmann::json::json_pointer pointer("/" + replace_all(place, ".", "/"));
        if (!metadata.contains(pointer) || metadata.at(pointer).is_null()) continue;
        const nlohmann::json& value = metadata.at(pointer);
        const auto time = parse_time(value.is_string() ? value.get<std::string>() : "");
        if (time && time->utc_offset) return instant_at(time->wall, *time->utc_offset);
        throw InputError(
            {file}, fmt::format("`{}` is not a time with a zone, like 2026-10-05T23:59:00Z", place),
            metadata_remedy);
    }
    throw InputError({file}, fmt::format("`{}` is missing", places.back()), metadata_remedy);
}

}  // namespace

GradescopeTimes read_gradescope_metadata(const fs::path& file) {
    const nlohmann::json metadata = parse_metadata(file);
    GradescopeTimes times{metadata_time(metadata, {"created_at"}, file)};
    // A team has one score there, so the latest of its members' due times is everyone's.
    const std::size_t users = metadata.contains("users") ? metadata["users"].size() : 0;
    for (std::size_t user = 0; user < std::max<std::size_t>(users, 1); ++user) {
        const std::string own = fmt::format("users.{}.assignment.due_date", user);
        times.due =
            std::max(times.due, metadata_time(metadata, {own, "assignment.due_date"}, file));
    }
    // Gradescope writes seconds, but an instructor sets a due time there to the minute.
    times.due = end_of_minute(times.due);
    return times;
}

}  // namespace grader::lms
