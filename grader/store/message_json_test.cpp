#include <gmock/gmock.h>

#include "model/view.hpp"
#include "render/messages/catalogue.hpp"
#include "store/result_json.hpp"

namespace grader::store {
namespace {

TEST(MessageJson, HasTheEnglishBesideTheIdAndReadsBack) {
    const std::vector<std::string> files = {"a.h", "{count}.h"};
    const Message message =
        Message("files.not_handed_in", {{"files", files}, {"count", 2}}) + verbatim("Oh.");
    const Json json = to_json(Result{.message = message});
    EXPECT_EQ(json["message"], "a.h and {count}.h were not handed in. Oh.");
    EXPECT_EQ(json["message_id"], "sentences");
    EXPECT_EQ(json["message_args"]["first"].dump(),
              R"({"id":"files.not_handed_in","args":{"count":2,"files":["a.h","{count}.h"]}})");
    EXPECT_EQ(result_from_json(json).message, message);
}

TEST(MessageJson, WithoutAKnownIdIsItsStoredEnglish) {
    Json json = to_json(Result{.message = verbatim("a") + Message("memory.leaks")});
    json["message"] = "As it was.";
    json["message_args"]["next"]["id"] = "since.dropped";
    EXPECT_EQ(result_from_json(json).message, verbatim("As it was."));
    json.erase("message_id");
    json.erase("message_args");
    EXPECT_EQ(result_from_json(json).message, verbatim("As it was."));
}

TEST(MessageJson, AListKeepsItsEnglishBesideItsIdsAndOpensWithoutThem) {
    const Result result{.attention = {Message("note.unused", {{"files", "a.cpp"}}), verbatim("b")}};
    Json json = to_json(result);
    EXPECT_EQ(json["attention"].dump(), R"(["No exercise took a.cpp.","b"])");
    EXPECT_EQ(json["attention_messages"][0].dump(),
              R"({"id":"note.unused","args":{"files":"a.cpp"}})");
    EXPECT_EQ(result_from_json(json).attention, result.attention);
    const std::vector<Message> as_stored = {verbatim("No exercise took a.cpp."), verbatim("b")};
    json["attention_messages"][0]["id"] = "since.dropped";
    EXPECT_EQ(result_from_json(json).attention, as_stored);
    json.erase("attention_messages");
    EXPECT_EQ(result_from_json(json).attention, as_stored);
}

TEST(MessageJson, RefusesValuesThatAreNestedTooDeep) {
    ParsedJson json = to_json(Result{.message = verbatim("a")});
    json["message_args"]["text"] = ParsedJson::parse(std::string(99, '[') + std::string(99, ']'));
    EXPECT_THROW(result_from_json(json), std::runtime_error);
}

TEST(MessageJson, AStudentsViewHasNoHiddenValueInAnyArgs) {
    const Message secret = Message("memory.leaks") + Message("checker.says", {{"said", "SECRET"}});
    const Result result{
        .reason = Reason::checker,
        .message = secret,
        .groups = {{.hidden = true, .cases = {{.message = secret, .report = secret}}},
                   {.cases = {{.judge_message = "SECRET"}}}},
        .findings = {{.message = Message("finding.leak"), .detail = secret, .from_hidden = true}}};
    EXPECT_THAT(dump(to_json(result)), testing::HasSubstr(R"("said": "SECRET")"));
    const std::string shown = dump(to_json(*StudentView(result)));
    EXPECT_THAT(shown, testing::HasSubstr("finding.leak"));
    EXPECT_THAT(shown, testing::Not(testing::ContainsRegex("SECRET|checker.says")));
}

}  // namespace
}  // namespace grader::store
