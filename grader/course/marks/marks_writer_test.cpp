// Tests of the marking page's changes, from drafting to the disk.
#include "course/marks/marks_writer.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "course/marks/new_keys.hpp"
#include "course/marks/rubric.hpp"
#include "course/marks/student_marking.hpp"
#include "course/marks/undo.hpp"

namespace grader::marks {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class MarkedClass {
public:
    MarkedClass() {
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

    void restart() {
        writer.reset();
        writer.emplace(folder_.path(), MarksSettings{file(), true, {{"style", {2000}}}},
                       ClassSummary{"HW", students});
    }

    void change(const std::function<void(ChangeDraft&)>& draft_it) {
        writer->refresh();
        ChangeDraft draft(writer->marks(), students);
        draft_it(draft);
        if (const auto finished = draft.finish()) writer->save(*finished);
    }

    void mark(const std::string& student, const std::function<void(StudentMarking&)>& mark_it) {
        change([&](ChangeDraft& draft) {
            StudentMarking marking(draft, *draft.find_student(student), true);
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
    int latest() const { return writer->marks().log().changes().back().number; }
    void undo(int number) {
        change([&](ChangeDraft& draft) { marks::undo(draft, number); });
    }
    void redo(int number) {
        change([&](ChangeDraft& draft) { marks::redo(draft, number); });
    }

    /// As another program reads them.
    ClassMarks on_disk() const { return {writer->marks().settings(), members_of(students)}; }
    std::vector<std::string> styles() const {
        const ClassMarks marks = on_disk();
        return {marks.sheet().cell("a", "style"), marks.sheet().cell("b", "style"),
                marks.sheet().cell("c", "style")};
    }

private:
    ScratchFolder folder_;

public:
    std::vector<StudentGrade> students;
    std::optional<MarksWriter> writer;
};

TEST(MarkingChanges, AnItemsNewPointsMoveEveryoneWhoHasIt) {
    MarkedClass marked;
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
    MarkedClass marked;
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
    MarkedClass marked;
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
    MarkedClass marked;
    marked.mark("a", [](StudentMarking& marking) {
        marking.set_cell("comment", "", "\n    -x;\n  y; \n");
    });
    EXPECT_EQ(marked.on_disk().sheet().cell("a", "comment"), "    -x;\n  y;");
}

TEST(MarkingChanges, ATabThatMissedAChangeIsRefused) {
    MarkedClass marked;
    marked.type("a", "", "15");
    EXPECT_THROW(marked.type("a", "", "12"), Conflict);
    write_file(marked.file(), "student,style\na,15\nb,\nc,9\n");
    EXPECT_THROW(marked.type("b", "", "12"), Conflict);
    marked.type("a", "15", "12");
    EXPECT_THAT(marked.styles(), ElementsAre("12", "", "9"));
}

TEST(MarkingChanges, ASaveNeverReplacesAFileThatItHasNotRead) {
    MarkedClass marked;
    ChangeDraft draft(marked.writer->marks(), marked.students);
    StudentMarking(draft, marked.students[0], false).set_cell("style", "", "5");
    write_file(marked.file(), "student,style\nb,7\n");
    EXPECT_THROW(marked.writer->save(draft.finish().value()), Conflict);
    EXPECT_THAT(marked.styles(), ElementsAre("", "7", ""));
    EXPECT_THAT(marked.on_disk().log().changes(), IsEmpty());
}

TEST(MarkingChanges, ASpreadsheetsOldCopyIsNoticedAndCanBeTakenBack) {
    MarkedClass marked;
    marked.type("a", "", "15");
    write_file(marked.file(), "student,style\na,\nb,7\n");
    StudentGrade first = marked.students[0];
    marked.on_disk().give(first, nullptr);
    EXPECT_THAT(
        first.attention,
        ElementsAre(HasSubstr("saved \"15\" for `style`, but the marks file now has nothing")));
    marked.change([](ChangeDraft& draft) { settle_replaced(draft, draft.students, true); });
    EXPECT_THAT(marked.styles(), ElementsAre("15", "7", ""));
    marked.on_disk().give(first, nullptr);
    EXPECT_THAT(first.attention, IsEmpty());
    EXPECT_EQ(first.score, Points{9500});
}

TEST(MarkingChanges, TheRubricWaitsUntilAReplacedMarkIsSettled) {
    MarkedClass marked;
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
    MarkedClass marked;
    const RubricItem item = marked.add_item(-2);
    marked.mark("a", [](StudentMarking& marking) { marking.fill_blanks(); });
    for (const char* student : {"a", "b"}) {
        marked.apply(student, item.id);
        marked.mark(student, [&](StudentMarking& marking) { marking.remove_item(item.id); });
    }
    EXPECT_THAT(marked.styles(), ElementsAre("20", "", ""));
}

TEST(MarkingChanges, ATeamsRowIsNeverIgnoredSilently) {
    MarkedClass marked;
    write_file(marked.file(), "student,style\nRed,15\n");
    EXPECT_THROW(marked.type("b", "15", ""), Conflict);
    marked.type("b", "15", "12");
    EXPECT_THAT(marked.on_disk().class_attention(marked.students),
                ElementsAre(HasSubstr("counts for nobody")));
}

TEST(MarkingChanges, TheRubricWaitsForAStudentsNewKeyAndThenMovesTheirMark) {
    MarkedClass marked;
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

    const MarksSettings settings = marked.writer->marks().settings();
    MarksCopies copies(marked.file().parent_path(), settings, {"HW", marked.students});
    EXPECT_THAT(follow_new_keys(copies, settings, {}, marked.students),
                ElementsAre(HasSubstr("a to 7")));
    marked.undo(deletion);
    marked.change(delete_kept);
    EXPECT_EQ(marked.on_disk().sheet().cell("7", "style"), "14");
}

TEST(MarkingChanges, OnlyAConfirmationAcceptsNewFiles) {
    MarkedClass marked;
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
    MarkedClass marked;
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

TEST(MarkingChanges, ASaveGoesOnlyIntoACopyOfTheFileThatItChanged) {
    MarkedClass marked;
    write_file(marked.file(), "student,style\na,7\n");
    marked.restart();
    fs::remove(marked.file());
    marked.type("b", "", "15");
    marked.type("b", "15", "16");
    const fs::path copies = list_folder(marked.file().parent_path() / "history/marks").at(0);
    EXPECT_EQ(read_file(copies / "marks-1.csv"), "student,style\na,7\n");
    EXPECT_EQ(read_file(copies / "marks-2.csv"), read_file(marked.file()));
    EXPECT_EQ(read_file(copies / "log-1.jsonl"), read_file(log_beside(marked.file())));
}

TEST(MarkingLog, TwoWritersDoNotShareIt) {
    MarkedClass marked;
    EXPECT_THROW(MarksWriter(marked.file().parent_path(), marked.writer->marks().settings(),
                             {"HW", marked.students}),
                 InputError);
}

RC_GTEST_PROP(MarkingChanges, UndoingAndRedoingWalkThroughEveryState, ()) {
    MarkedClass marked;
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
            StudentMarking marking(draft, *draft.find_student(student), true);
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
        marked.undo(marked.latest());
        RC_ASSERT(snapshot() == states[i - 1]);
    }
    marked.restart();
    for (std::size_t i = 1; i < states.size(); ++i) {
        marked.redo(marked.writer->marks().log().undone().begin()->first);
        RC_ASSERT(snapshot() == states[i]);
    }
}

}  // namespace
}  // namespace grader::marks
