// Tests of the ledger's file.
#include "course/ledger/ledger.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "base/errors.hpp"

namespace grader::ledger {
namespace {

class LedgerFile : public testing::Test {
protected:
    /// As another program would. Returns SQLite's status.
    int execute(const char* sql) const {
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        const int status = sqlite3_exec(database, sql, nullptr, nullptr, nullptr);
        sqlite3_close(database);
        return status;
    }

    const ScratchFolder folder;
    const fs::path file = folder.path() / ledger_file;
    Ledger ledger{file};
};

TEST_F(LedgerFile, KeepsEveryEntryWithItsAuthorAndShowsOthersOnlyWhatIsCommitted) {
    const std::string bytes("a\0\xff'", 4);
    const Ledger reader(file);
    ledger.add({Kind::marks, "kim'; --", "", bytes, "ta"});
    ledger.add({Kind::marks, "kim'; --", "", "second"});
    EXPECT_THAT(reader.read("kim'; --").all(), testing::IsEmpty());
    ledger.commit();

    const Entries entries = reader.read("kim'; --");
    ASSERT_EQ(entries.all().size(), 2U);
    EXPECT_EQ(entries.all()[0].body, bytes);
    EXPECT_EQ(entries.all()[0].author, "ta");
    EXPECT_EQ(entries.latest(Kind::marks)->body, "second");
    EXPECT_NE(entries.latest(Kind::marks)->author, "");
    EXPECT_THAT(entries.all()[1].time, testing::MatchesRegex("[-0-9]{10}T[:0-9]{8}Z"));
    EXPECT_EQ(reader.read("kim'; --", entries.all()[0].id).latest(Kind::marks)->body, bytes);
}

TEST_F(LedgerFile, ReadsTheResultsThatHeldThenAndWhatWaits) {
    const auto bodies = [&](std::optional<EntryId> as_of) {
        std::string all;
        const Entries entries = ledger.read("kim", as_of);
        for (const Entry& entry : entries.all()) all += entry.body;
        return all;
    };
    ledger.add({Kind::result, "kim", "a", "1"});
    ledger.add({Kind::result, "kim", "b", "2"});
    ledger.add({Kind::result, "lee", "b", "3"});
    ledger.add({Kind::result, "kim", "a", "4"});
    ledger.commit();
    ledger.add({Kind::grade, "kim", "", "5"});
    EXPECT_EQ(bodies({}), "245");
    EXPECT_EQ(bodies(3), "12");
    ledger.add(ledger.read("kim"));
    ledger.commit();
    EXPECT_EQ(bodies({}), "245");
}

TEST_F(LedgerFile, CannotBeChangedEvenAfterAnErasure) {
    ledger.add({Kind::files, "kim", "", std::string(9000, '.') + "planted"});
    ledger.add({Kind::files, "lee", "", "planted"});
    ledger.commit();
    EXPECT_EQ(ledger.erase("kim", [](Entry& entry) { entry.body = "scrubbed"; }), 1U);
    EXPECT_THAT(read_file(file), testing::Not(testing::HasSubstr("planted")));
    EXPECT_EQ(execute("DELETE FROM entries"), SQLITE_CONSTRAINT);
    EXPECT_EQ(execute("UPDATE entries SET body = ''"), SQLITE_CONSTRAINT);
    EXPECT_EQ(ledger.read("lee").all().at(0).body, "scrubbed");
}

TEST_F(LedgerFile, HasNoWriteAheadLogAndIsNotTouchedByWhatItHasAlready) {
    ledger.put(Kind::setup, "same");
    ledger.commit();
    const std::string bytes = read_file(file);
    EXPECT_EQ(bytes.at(18), 1);  // SQLite's header has 2 there for a write-ahead log.
    ledger.put(Kind::setup, "same");
    ledger.commit();
    EXPECT_EQ(read_file(file), bytes);
    EXPECT_THAT(list_folder(folder.path()), testing::ElementsAre(file));
}

}  // namespace
}  // namespace grader::ledger
