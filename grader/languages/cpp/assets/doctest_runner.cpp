// Records what doctest does. It follows test_records.hpp and the framework's header.
#include <set>

namespace doctest {
namespace detail {
std::set<TestCase>& getRegisteredTests();
}
}  // namespace doctest

namespace grader_runner {
namespace {

class Listener : public doctest::IReporter {
public:
    explicit Listener(const doctest::ContextOptions& /*options*/) {
        for (const doctest::detail::TestCase& test : doctest::detail::getRegisteredTests()) {
            if (is_another_test(test.m_name) ||
                is_students_test(doctest::String(test.m_file).c_str()))
                const_cast<bool&>(test.m_skip) = true;
        }
    }

    void report_query(const doctest::QueryData& query) override {
        for (unsigned i = 0; i < query.num_data; ++i) {
            const doctest::TestCaseData& test = *query.data[i];
            std::string suite = test.m_test_suite;
            for (char& c : suite) c = c == '[' || c == ']' ? '?' : c;  // Those part the tags.
            record("test", {test.m_name, doctest::String(test.m_file).c_str(),
                            std::to_string(test.m_line), suite.empty() ? "" : "[" + suite + "]"});
        }
        end_listing();
    }

    void test_case_start(const doctest::TestCaseData& test) override { name_ = test.m_name; }
    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        record_end(name_, stats.failure_flags == 0);
    }

    void test_run_end(const doctest::TestRunStats& stats) override {
        if (stats.numTestCasesFailed == 0) record("passed");
    }

    void test_case_exception(const doctest::TestCaseException& error) override {
        record_failure("", 0, std::string("threw an exception: ") + error.error_string.c_str());
    }

    void log_assert(const doctest::AssertData& data) override {
        if (!data.m_failed || (data.m_at & doctest::assertType::is_warn) != 0) return;
        std::string text =
            std::string(doctest::assertString(data.m_at)) + "( " + data.m_expr + " )";
        if (data.m_threw) {
            text += std::string("\nthrew an exception: ") + data.m_exception.c_str();
        } else if (data.m_decomp.size() > 0) {
            text += std::string("\nwith the values: ") + data.m_decomp.c_str();
        } else {
            text += "\nthrew no exception";
        }
        record_failure(data.m_file, data.m_line, text);
    }

    void log_message(const doctest::MessageData& data) override {
        if ((data.m_severity & doctest::assertType::is_warn) == 0)
            record_failure(data.m_file, data.m_line, data.m_string.c_str());
    }

    void test_run_start() override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}

private:
    std::string name_;
};

const int is_listening = doctest::registerReporter<Listener>("grader", 0, false);

}  // namespace
}  // namespace grader_runner

#ifdef GRADER_WITH_MAIN
extern "C" int __wrap_main(int count, char** arguments) {
    return doctest::Context(count, arguments).run();
}
#endif
