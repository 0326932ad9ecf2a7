#include "course/classroom/upload_record.hpp"

#include "course/classroom/output_folder.hpp"
#include "course/classroom/stored_class.hpp"
#include "store/record_file.hpp"

namespace grader::lms {

struct StoredCells {
    std::vector<CellHistory> cells;
};

void fields(auto& io, store::Same<CellHistory> auto& cell) {
    io("column", cell.column);
    io("student", cell.student);
    io("exported", cell.exported);
    io("uploaded", cell.uploaded);
    io("score", cell.score);
    io("is_corrected", cell.is_corrected);
}

void fields(auto& io, store::Same<StoredCells> auto& stored) {
    store::format_field(io);
    io("cells", stored.cells);
}

}  // namespace grader::lms

namespace grader::classroom {

lms::FilledGradebook fill_gradebook(const fs::path& root, const lms::Gradebook& gradebook,
                                    const std::vector<StudentGrade>& student_grades) {
    const fs::path file = root / "marking/uploaded.json";
    lms::StoredCells stored;
    if (fs::exists(file)) {
        stored = store::read_record<lms::StoredCells>(file);
    } else if (fs::exists(root / export_file) && fs::exists(root / summary_file)) {
        // Release 2 kept no record, and its scores may have been imported.
        const StoredClass earlier = read_class(root);
        if (earlier.setup && earlier.setup->gradebook)
            stored.cells = open_export(earlier).fill(earlier.summary().student_grades).history;
    }
    lms::FilledGradebook filled = gradebook.fill(student_grades, stored.cells);
    stored.cells = filled.history;
    if (filled.upload) write_if_changed(file, store::dump(store::JsonWriter::write(stored)));
    return filled;
}

}  // namespace grader::classroom
