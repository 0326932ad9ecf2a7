// Tests of the marking page's changes, from drafting to the disk.
#include "course/marks/marks_store.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <unistd.h>

#include "base/text.hpp"
#include "course/marks/marks_copy.hpp"
#include "course/marks/ownerless.hpp"
#include "course/marks/rubric.hpp"
#include "course/marks/student_marking.hpp"
#include "course/marks/undo.hpp"

namespace grader::marks {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ClassAtWork {
public:
    ClassAtWork() {
        setenv("XDG_STATE_HOME", (folder_.path() / "state").c_str(), 1);
        for (const char* key : {"a", "b", "c"}) {
            students.push_back({.student = key,
                                .name = key,
                                .team = *key == 'a' ? "" : "Red",
                                .parts = {{.weight = {8000},
                                           .earned = Points{8000},
                                           .source_hash = *key == 'a' ? "own" : "shared"}}});
        }
        restart();
    }

    fs::path file() const { return folder_.path() / "marks.csv"; }

    MarksSettings settings() const { return {file(), true, {{"style", {2000}}}}; }

    /// As a new command does.
    MarksStore open(Restore restore = Restore::log) const {
        MarksStore opened(std::make_shared<ledger::Ledger>(folder_.path() / ledger::ledger_file),
                          {folder_.path(), settings(), ClassSummary{"HW", students}}, restore, {});
        opened.unlock();
        return opened;
    }
    void restart() {
        lock_log(file());
        writer = open();
    }

    void change(const std::function<void(ChangeDraft&)>& draft_it) {
        if (writer->is_stale()) restart();
        ChangeDraft draft(writer->marks(), students);
        draft_it(draft);
        if (const auto finished = draft.finish()) writer->save({*finished});
    }

    void mark(const std::string& student, const std::function<void(StudentMarking&)>& mark_it) {
        change([&](ChangeDraft& draft) {
            StudentMarking marking(draft, *grade_of(student, draft.students), true);
            mark_it(marking);
        });
    }

    RubricItem add_item(int points) {
        RubricItem item{0, "style", "an item", {points * 100L}};
        change([&](ChangeDraft& draft) { item.id = change_item(draft, {}, item); });
        return item;
    }
    void type(const std::string& student, const std::string& seen, const std::string& typed) {
        mark(student, [&](StudentMarking& marking) { marking.set_cell("style", seen, typed); });
    }
    void apply(const std::string& student, int id) {
        mark(student, [&](StudentMarking& marking) { marking.apply_item(id, {}); });
    }
    int latest() const { return writer->marks().log().last_number(); }
    void undo(int number) {
        change([&](ChangeDraft& draft) { retrace(draft, number, Retrace::undo); });
    }
    void redo(int number) {
        change([&](ChangeDraft& draft) { retrace(draft, number, Retrace::redo); });
    }

    /// As another program reads them.
    ClassMarks on_disk() const { return open(Restore::nothing).marks(); }
    std::vector<std::string> styles() const {
        const ClassMarks marks = on_disk();
        return {marks.sheet().cell("a", "style"), marks.sheet().cell("b", "style"),
                marks.sheet().cell("c", "style")};
    }

private:
    // Each save waits for the disk, unless there is none.
    ScratchFolder folder_{access("/dev/shm", W_OK) == 0 ? "/dev/shm" : fs::temp_directory_path()};

public:
    std::vector<StudentGrade> students;
    std::optional<MarksStore> writer;
};

TEST(MarkingChanges, AnItemsNewPointsMoveEveryoneWhoHasIt) {
    ClassAtWork marked;
    const RubricItem item = marked.add_item(-2);
    marked.type("a", "", "3");
    marked.apply("a", item.id);
    marked.apply("b", item.id);
    EXPECT_THAT(marked.styles(), ElementsAre("1", "18", "18"));
    RubricItem dearer = item;
    dearer.points = {-500};
    marked.change([&](ChangeDraft& draft) { change_item(draft, item, dearer); });
    EXPECT_THAT(marked.styles(), ElementsAre("0", "15", "15"));
    EXPECT_THROW(marked.change([&](ChangeDraft& draft) { change_item(draft, item, {}); }),
                 Conflict);
    marked.restart();
    marked.change([&](ChangeDraft& draft) { change_item(draft, dearer, {}); });
    EXPECT_THAT(marked.styles(), ElementsAre("3", "20", "20"));
}

TEST(MarkingChanges, ADeletedItemComesBackWhateverFollowed) {
    ClassAtWork marked;
    const RubricItem item = marked.add_item(-2);
    const RubricItem other = marked.add_item(-5);
    marked.apply("a", item.id);
    marked.apply("b", item.id);
    marked.change([&](ChangeDraft& draft) { change_item(draft, item, {}); });
    const int deletion = marked.latest();
    marked.apply("a", other.id);
    EXPECT_THAT(marked.styles(), ElementsAre("15", "20", "20"));
    marked.undo(deletion);
    EXPECT_THAT(marked.styles(), ElementsAre("13", "18", "18"));
    EXPECT_THROW(marked.redo(deletion), Conflict);
    marked.mark("a", [&](StudentMarking& marking) { marking.remove_item(item.id); });
    EXPECT_THAT(marked.styles(), ElementsAre("15", "18", "18"));
}

TEST(MarkingChanges, NoUndoOrRedoTakesALaterChangeWithIt) {
    ClassAtWork marked;
    marked.type("a", "", "10");
    const int first = marked.latest();
    marked.type("a", "10", "12");
    marked.type("a", "12", "10");
    EXPECT_THROW(marked.undo(first), Conflict);

    const RubricItem item = marked.add_item(-2);
    marked.apply("b", item.id);
    const int applied = marked.latest();
    marked.undo(applied);
    marked.undo(item.id);
    EXPECT_THROW(marked.redo(applied), Conflict);
    marked.redo(item.id);
    marked.type("b", "", "7");
    EXPECT_THROW(marked.redo(applied), Conflict);
    EXPECT_THAT(marked.styles(), ElementsAre("10", "7", "7"));
}

TEST(MarkingChanges, ACommentKeepsTheIndentationOfItsFirstLine) {
    ClassAtWork marked;
    marked.mark("a", [](StudentMarking& marking) {
        marking.set_cell("comment", "", "\n    -x;\n  y; \n");
    });
    EXPECT_EQ(marked.on_disk().sheet().cell("a", "comment"), "    -x;\n  y;");
}

TEST(MarkingChanges, ATabThatMissedAChangeIsRefused) {
    ClassAtWork marked;
    marked.type("a", "", "15");
    EXPECT_THROW(marked.type("a", "", "12"), Conflict);
    write_file(marked.file(), "student,style\na,15\nb,\nc,9\n");
    EXPECT_THROW(marked.type("b", "", "12"), Conflict);
    marked.type("a", "15", "12");
    EXPECT_THAT(marked.styles(), ElementsAre("12", "", "9"));
}

TEST(MarkingChanges, ASaveNeverReplacesAFileThatItHasNotRead) {
    ClassAtWork marked;
    ChangeDraft draft(marked.writer->marks(), marked.students);
    StudentMarking(draft, marked.students[0], false).set_cell("style", "", "5");
    write_file(marked.file(), "student,style\nb,7\n");
    EXPECT_THROW(marked.writer->save({draft.finish().value()}), Conflict);
    EXPECT_THAT(marked.styles(), ElementsAre("", "7", ""));
    EXPECT_THAT(marked.on_disk().log().changes(), IsEmpty());
}

TEST(MarkingChanges, ASpreadsheetsOldCopyIsNoticedAndCanBeTakenBack) {
    ClassAtWork marked;
    marked.type("a", "", "15");
    write_file(marked.file(), "student,style\na,\nb,7\n");
    StudentGrade first = marked.students[0];
    marked.on_disk().give(first, nullptr);
    EXPECT_THAT(
        first.attention,
        ElementsAre(HasSubstr("saved “15” for `style`, but in the marks file it is now blank")));
    marked.change([](ChangeDraft& draft) { settle_replaced(draft, draft.students, true); });
    EXPECT_THAT(marked.styles(), ElementsAre("15", "7", ""));
    marked.on_disk().give(first, nullptr);
    EXPECT_THAT(first.attention, IsEmpty());
    EXPECT_EQ(first.score, Points{9500});
}

TEST(MarkingChanges, TheRubricWaitsUntilAReplacedMarkIsSettled) {
    ClassAtWork marked;
    const RubricItem item = marked.add_item(-2);
    marked.apply("a", item.id);
    RubricItem dearer = item;
    dearer.points = {-600};
    const auto make_dearer = [&](ChangeDraft& draft) { change_item(draft, item, dearer); };
    for (const char* old_copy : {"student,style\na,\n", "student,style\na,20\n"}) {
        write_file(marked.file(), old_copy);
        EXPECT_THROW(marked.change(make_dearer), Conflict);
    }
    marked.change([](ChangeDraft& draft) { settle_replaced(draft, draft.students, true); });
    marked.change(make_dearer);
    EXPECT_THAT(marked.styles(), ElementsAre("14", "", ""));
}

TEST(MarkingChanges, AWrongKeyPressedAgainLeavesNoMark) {
    ClassAtWork marked;
    const RubricItem item = marked.add_item(-2);
    marked.mark("a", [](StudentMarking& marking) { marking.fill_blanks(); });
    for (const char* student : {"a", "b"}) {
        marked.apply(student, item.id);
        marked.mark(student, [&](StudentMarking& marking) { marking.remove_item(item.id); });
    }
    EXPECT_THAT(marked.styles(), ElementsAre("20", "", ""));
}

TEST(MarkingChanges, ATeamsRowIsNeverIgnoredSilently) {
    ClassAtWork marked;
    write_file(marked.file(), "student,style\nRed,15\n");
    EXPECT_THROW(marked.type("b", "15", ""), Conflict);
    marked.type("b", "15", "12");
    EXPECT_THAT(marked.on_disk().class_attention(marked.students),
                ElementsAre(HasSubstr("counts for nobody")));
}

TEST(MarkingChanges, TheRubricWaitsForAStudentsNewKeyAndThenMovesTheirMark) {
    ClassAtWork marked;
    const RubricItem kept = marked.add_item(-2);
    const RubricItem deleted = marked.add_item(-5);
    marked.apply("a", kept.id);
    marked.apply("a", deleted.id);
    marked.change([&](ChangeDraft& draft) { change_item(draft, deleted, {}); });
    const int deletion = marked.latest();
    marked.type("a", "18", "17");
    const int typed = marked.latest();
    marked.students[0].student = "7";
    write_file(marked.file(), "student,style\n7,17\n");
    marked.restart();
    const auto delete_kept = [&](ChangeDraft& draft) { change_item(draft, kept, {}); };
    EXPECT_THROW(marked.change(delete_kept), Conflict);
    EXPECT_THROW(marked.undo(typed), Conflict);

    marked.writer->save(follow_new_keys(marked.writer->marks(), {}, marked.students));
    marked.undo(deletion);
    marked.change(delete_kept);
    EXPECT_EQ(marked.on_disk().sheet().cell("7", "style"), "14");
}

TEST(MarkingChanges, OnlyAConfirmationAcceptsNewFiles) {
    ClassAtWork marked;
    const RubricItem item = marked.add_item(-2);
    marked.type("a", "", "15");
    StudentGrade& first = marked.students[0];
    first.parts[0].source_hash = "new";
    marked.apply("a", item.id);
    marked.on_disk().give(first, nullptr);
    EXPECT_TRUE(has_new_files(first));
    marked.mark("a", [](StudentMarking& marking) { marking.confirm_work(); });
    marked.on_disk().give(first, &first);
    EXPECT_FALSE(has_new_files(first));
}

TEST(MarkingLog, ALineThatWasCutShortIsDroppedButOtherDamageIsNamed) {
    ClassAtWork marked;
    marked.type("a", "", "15");
    const fs::path log = log_beside(marked.file());
    const std::string sound = read_file(log);
    write_file(log, sound + sound.substr(0, 30));
    marked.type("a", "15", "16");
    EXPECT_EQ(marked.on_disk().log().changes().size(), 2U);
    for (const std::string& line :
         {std::string("{\n"), replace_all(sound, "\"format\":1", "\"format\":2")}) {
        write_file(log, sound + line);
        EXPECT_THAT([&] { marked.on_disk(); },
                    testing::ThrowsMessage<InputError>(HasSubstr("review.jsonl:2")));
    }
}

TEST(MarksHistory, TheLedgerAloneHasEveryMarkAndItemAndWhoGaveThem) {
    ClassAtWork marked;
    const fs::path root = marked.file().parent_path();
    write_file(marked.file(), "student,style,#own\na,7,x\n");
    const RubricItem unused = marked.add_item(-2);
    marked.type("b", "", "15");
    marked.type("a", "7", "8");
    write_file(marked.file(), replace_all(read_file(marked.file()), "a,8", "a,7"));
    marked.type("b", "15", "16");
    marked.restart();
    const std::string sheet = read_file(marked.file());
    const std::string log = read_file(log_beside(marked.file()));
    for (const fs::path& lost :
         {marked.file(), log_beside(marked.file()), root / "history", root / "state"})
        remove_tree(lost);

    const MarksStore restored = marked.open(Restore::log_and_file);
    EXPECT_EQ(read_file(marked.file()), sheet);
    EXPECT_EQ(read_file(log_beside(marked.file())), log);
    EXPECT_EQ(restored.marks().log().items().at(unused.id), unused);
    const MarksHistory copy = read_copy(restored.latest_copy().parent_path());
    EXPECT_THAT(copy.sheets, ElementsAre("student,style,#own\na,7,x\n", HasSubstr("a,8,x\nb,15"),
                                         HasSubstr("a,7,x\nb,15")));
    std::vector<std::string> authors;
    ledger::Ledger(root / ledger::ledger_file)
        .each(ledger::Kind::change, copy.id, [&](const ledger::Entry& entry) {
            if (!entry.body.empty()) authors.push_back(entry.author);
        });
    EXPECT_THAT(authors, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Ne(""))));
}

TEST(MarksHistory, OldFilesPutBackBeforeTheLedgerHasAChangeDoNotLoseIt) {
    ClassAtWork marked;
    marked.type("a", "", "15");
    const std::string sheet = read_file(marked.file());
    const std::string log = read_file(log_beside(marked.file()));
    marked.type("a", "15", "16");
    write_file(marked.file(), sheet);
    write_file(log_beside(marked.file()), log);
    marked.change([](ChangeDraft& draft) { settle_replaced(draft, draft.students, true); });
    EXPECT_THAT(marked.styles(), ElementsAre("16", "", ""));
}

TEST(MarksHistory, AnOldBackupOfTheLedgerGetsThePagesLaterChanges) {
    ClassAtWork marked;
    const fs::path root = marked.file().parent_path();
    marked.type("a", "", "15");
    std::map<fs::path, std::string> backup;
    for (const fs::path& file :
         {marked.file(), log_beside(marked.file()), root / ledger::ledger_file})
        backup[file] = read_file(file);
    marked.type("a", "15", "16");
    marked.writer.reset();
    remove_tree(root / "history");
    for (const auto& [file, bytes] : backup) write_file(file, bytes);
    marked.restart();
    EXPECT_THAT(marked.writer->marks().replaced_cells("a"),
                ElementsAre(testing::Field(&CellChange::before, "16")));
}

TEST(MarkingLog, TwoWritersDoNotShareIt) {
    ClassAtWork marked;
    const Descriptor first = lock_log(marked.file());
    EXPECT_THROW(lock_log(marked.file()), InputError);
}

RC_GTEST_PROP(MarkingChanges, UndoingAndRedoingWalkThroughEveryState, ()) {
    ClassAtWork marked;
    const auto snapshot = [&] {
        std::vector<StudentGrade> given = marked.students;
        std::vector<Marks> all;
        const ClassMarks on_disk = marked.on_disk();
        for (StudentGrade& one : given) {
            on_disk.give(one, nullptr);
            RC_ASSERT(one.attention.empty());
            all.push_back(one.marks);
        }
        return all;
    };
    std::vector<std::vector<Marks>> states = {snapshot()};
    for (int step = 0; step < 6; ++step) {
        const int number = *rc::gen::inRange(0, 21);
        const std::string student = *rc::gen::element<std::string>("a", "b");
        const auto items = marked.writer->marks().log().items();
        const int action = items.empty() ? 0 : *rc::gen::inRange(0, 6);
        const RubricItem item = items.empty()
                                    ? RubricItem{0, "style", "x"}
                                    : std::next(items.begin(), number % std::ssize(items))->second;
        RubricItem other = item;
        other.points = {(5 - number) * 100L};
        marked.change([&](ChangeDraft& draft) {
            StudentMarking marking(draft, *grade_of(student, draft.students), true);
            if (action == 0) change_item(draft, {}, other);
            if (action == 1) marking.apply_item(item.id, {});
            if (action == 2) marking.remove_item(item.id);
            if (action == 3)
                change_item(draft, item, number % 3 == 0 ? std::nullopt : std::optional(other));
            if (action == 4)
                marking.set_cell("style", marked.writer->marks().sheet().cell(student, "style"),
                                 std::to_string(number));
            if (action == 5) marking.set_comment({"sum", "a.cpp", number}, "", "why?");
        });
        if (marked.writer->marks().log().changes().size() == states.size())
            states.push_back(snapshot());
    }
    marked.restart();
    for (std::size_t i = states.size() - 1; i > 0; --i) {
        marked.undo(static_cast<int>(i));
        RC_ASSERT(snapshot() == states[i - 1]);
    }
    marked.restart();
    for (std::size_t i = 1; i < states.size(); ++i) {
        marked.redo(static_cast<int>(i));
        RC_ASSERT(snapshot() == states[i]);
    }
}

}  // namespace
}  // namespace grader::marks
