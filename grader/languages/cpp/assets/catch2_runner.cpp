// Records what Catch2 does, in version 2 or 3. It follows test_records.hpp and the framework's
// header.
namespace grader_runner {
namespace {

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

#if CATCH_VERSION_MAJOR >= 3
using ListenerBase = Catch::EventListenerBase;
using Handled = void;
const Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) {
    return test.getTestCaseInfo();
}
const std::string& name_of(const Catch::TestCaseStats& stats) {
    return stats.testInfo->name;
}
#else
using ListenerBase = Catch::TestEventListenerBase;
using Handled = bool;
const Catch::TestCase& info_of(const Catch::TestCase& test) {
    return test;
}
const std::string& name_of(const Catch::TestCaseStats& stats) {
    return stats.testInfo.name;
}
#endif

class Listener : public ListenerBase {
public:
    using ListenerBase::ListenerBase;

    void testRunStarting(const Catch::TestRunInfo& /*run*/) override {
        const auto& registry = Catch::getRegistryHub().getTestCaseRegistry();
        // Catch chooses from this list once the listeners have started.
        const auto& sorted = registry.getAllTestsSorted(*m_config);
        std::decay<decltype(sorted)>::type wanted;
        for (const auto& test : sorted) {
            if (!is_another_test(info_of(test).name) &&
                !is_students_test(info_of(test).lineInfo.file))
                wanted.push_back(test);
        }
        wanted.swap(const_cast<decltype(wanted)&>(sorted));
        if (!is_listing) return;
        const Catch::TestSpec& filter = m_config->testSpec();
        for (const auto& handle : registry.getAllTests()) {
            const auto& test = info_of(handle);
            if (!is_students_test(test.lineInfo.file) &&
                (filter.hasFilters() ? filter.matches(test) : !test.isHidden()))
                record("test", {test.name, test.lineInfo.file, std::to_string(test.lineInfo.line),
                                test.tagsAsString()});
        }
        end_listing();
    }

    Handled assertionEnded(const Catch::AssertionStats& stats) override {
        record_assertion(stats);
        return static_cast<Handled>(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        // Not every version has a count of those that were skipped.
        const Catch::Counts& tests = stats.totals.testCases;
        if (tests.passed + tests.failed + tests.failedButOk == 0) record("skipped");
        record_end(name_of(stats), tests.passed > 0);
    }

    void testRunEnded(const Catch::TestRunStats& stats) override {
        if (stats.totals.testCases.failed == 0) record("passed");
    }
};

}  // namespace
}  // namespace grader_runner

using GraderListener = grader_runner::Listener;
CATCH_REGISTER_LISTENER(GraderListener)

#ifdef GRADER_WITH_MAIN
extern "C" int __wrap_main(int count, char** arguments) {
    return Catch::Session().run(count, arguments);
}
#endif
