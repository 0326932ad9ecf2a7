// Records what Catch2 does, in version 2 or 3. It follows test_records.hpp and the framework's
// header.
namespace grader_runner {
namespace {

void record_test(const Catch::TestCaseInfo& test) {
    if (is_students_test(test.lineInfo.file)) return;
    record("test", {test.name, test.lineInfo.file, std::to_string(test.lineInfo.line),
                    test.tagsAsString()});
}

void record_assertion(const Catch::AssertionStats& stats) {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return;
    std::string text = result.hasExpression() ? result.getExpressionInMacro() : "";
    if (result.hasExpandedExpression())
        text += "\nwith the values: " + result.getExpandedExpression();
    if (result.getResultType() == Catch::ResultWas::ThrewException) text += "\nthrew an exception:";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException)
        text += "\nthrew no exception";
    const std::string message(result.getMessage());
    bool has_message = message.empty();
    for (const Catch::MessageInfo& info : stats.infoMessages) {
        text += "\n" + info.message;
        has_message = has_message || info.message == message;
    }
    record_failure(result.getSourceInfo().file, result.getSourceInfo().line,
                   has_message ? text : text + "\n" + message);
}

// Catch chooses from this list once the listeners have started.
template <class Test, class InfoOf>
void keep_only_the_wanted(const std::vector<Test>& all, InfoOf info_of) {
    std::vector<Test> wanted;
    for (const Test& test : all) {
        if (!is_another_test(info_of(test)->name) &&
            !is_students_test(info_of(test)->lineInfo.file))
            wanted.push_back(test);
    }
    const_cast<std::vector<Test>&>(all).swap(wanted);
}

#ifdef GRADER_CATCH_3
class Listener : public Catch::EventListenerBase {
public:
    using EventListenerBase::EventListenerBase;

    void testRunStarting(const Catch::TestRunInfo& /*run*/) override {
        keep_only_the_wanted(
            Catch::getRegistryHub().getTestCaseRegistry().getAllTestsSorted(*m_config),
            [](const Catch::TestCaseHandle& test) { return &test.getTestCaseInfo(); });
        if (!is_listing) return;
        const Catch::TestSpec& filter = m_config->testSpec();
        for (const Catch::TestCaseHandle& handle :
             Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
            const Catch::TestCaseInfo& test = handle.getTestCaseInfo();
            if (filter.hasFilters() ? filter.matches(test) : !test.isHidden()) record_test(test);
        }
        end_listing();
    }

    void assertionEnded(const Catch::AssertionStats& stats) override { record_assertion(stats); }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        // Not every version 3 has a count of those that were skipped.
        const Catch::Counts& tests = stats.totals.testCases;
        if (tests.passed + tests.failed + tests.failedButOk == 0) record("skipped");
        record_end(stats.testInfo->name, tests.passed > 0);
    }

    void testRunEnded(const Catch::TestRunStats& stats) override {
        if (stats.totals.testCases.failed == 0) record("passed");
    }
};
#else
class Listener : public Catch::TestEventListenerBase {
public:
    using TestEventListenerBase::TestEventListenerBase;

    void testRunStarting(const Catch::TestRunInfo& /*run*/) override {
        keep_only_the_wanted(
            Catch::getRegistryHub().getTestCaseRegistry().getAllTestsSorted(*m_config),
            [](const Catch::TestCase& test) { return &test; });
        if (!is_listing) return;
        const Catch::TestSpec& filter = m_config->testSpec();
        for (const Catch::TestCase& test :
             Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
            if (filter.hasFilters() ? filter.matches(test) : !test.isHidden()) record_test(test);
        }
        end_listing();
    }

    bool assertionEnded(const Catch::AssertionStats& stats) override {
        record_assertion(stats);
        return true;
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        record_end(stats.testInfo.name, stats.totals.testCases.passed > 0);
    }

    void testRunEnded(const Catch::TestRunStats& stats) override {
        if (stats.totals.testCases.failed == 0) record("passed");
    }
};
#endif

}  // namespace
}  // namespace grader_runner

using GraderListener = grader_runner::Listener;
CATCH_REGISTER_LISTENER(GraderListener)

#ifdef GRADER_WITH_MAIN
extern "C" int __wrap_main(int count, char** arguments) {
    return Catch::Session().run(count, arguments);
}
#endif
