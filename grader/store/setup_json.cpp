#include "store/setup_json.hpp"

#include "store/marks_json.hpp"

namespace grader::store {

struct StoredSetup {
    GradingSetup setup;
    std::vector<std::string> marks_paths;  // From the folder, then from the root.
};

void fields(auto& io, Same<LatePolicy> auto& late) {
    io("percent_per_day", late.percent_per_day);
    io("grace_ms", late.grace);
    io("max_days", late.max_days);
}

void fields(auto& io, Same<GradebookUse> auto& use) {
    io("column", use.column);
    io("handed_in", use.handed_in);
}

void fields(auto& io, Same<StoredSetup> auto& stored) {
    format_field(io);
    io("manual", stored.setup.manual);
    io("late", stored.setup.late);
    io("marks", stored.marks_paths);
    io("encoding", stored.setup.encoding);
    io("layout", stored.setup.layout);
    io("timezone", stored.setup.timezone);
    io("gradebook", stored.setup.gradebook);
    io("attention", stored.setup.attention);
}

std::string setup_json(const GradingSetup& setup, const fs::path& folder) {
    StoredSetup stored{setup};
    if (const std::optional<fs::path>& file = setup.marks_file)
        stored.marks_paths = {fs::proximate(*file, folder), *file};
    return dump(JsonWriter::write(stored));
}

GradingSetup read_setup(const fs::path& folder) {
    auto stored = read_graded_file<StoredSetup>(folder / setup_file);
    for (const std::string& path : stored.marks_paths) {
        stored.setup.marks_file = fs::weakly_canonical(fs::absolute(folder) / path);
        if (fs::exists(*stored.setup.marks_file)) break;
    }
    return std::move(stored.setup);
}

}  // namespace grader::store
