// A plugin of g++ for precompiling. g++ leaves the templates that a header itself uses for the end
// of each source that includes it, which is most of the work for a small one. With
// `#pragma grader instantiate` it makes them at once, and so they are precompiled too.

// g++'s own, declared here so that its plugin headers need not be installed.
struct cpp_reader;
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));
void instantiate_pending_templates(int retries);

extern "C" {

int plugin_is_GPL_compatible;  // The MIT licence is.

int plugin_init() {
    c_register_pragma("grader", "instantiate",
                      [](cpp_reader* /*unused*/) { instantiate_pending_templates(0); });
    return 0;
}
}
