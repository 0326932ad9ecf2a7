"""The marking page and the pages that it feeds, in a browser and over HTTP."""

import http.client
import json
import signal
import socket
import tempfile
import unittest
from urllib.parse import urlsplit

from marking_rig import RIGHT, Course, Tab, eventually, set_width, start_browser
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

HOMEWORK = """format: 1
title: HW
exercises: [{id: sum, points: 80}]
manual: [{id: style, points: 20}]
marks: marks.csv
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%, max_days: 3}
submitted: {grace: 2026-10-09 12:00}
"""
HOSTILE = "<img src=x onerror=document.title='ran'>"
NARROW = RIGHT.replace("long long", "int").replace("lld", "d")
PROGRAMS = {
    "ada": "// By Ada. </code>" + HOSTILE + "\n" + RIGHT,
    "bo": NARROW,
    "cy": RIGHT,
    "grace": NARROW.replace("a + b", "b + a"),
    "slater": RIGHT.replace(
        "printf", "for (volatile int i = 0; a > 999;) i = 1; printf"
    ),
    "z" + HOSTILE: RIGHT,
}
ENTER = Keys.ENTER


def setUpModule():
    global browser, cache
    cache = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    browser = start_browser()
    unittest.addModuleCleanup(browser.quit)


class GradedClass(unittest.TestCase):
    def setUp(self):
        self.course = Course(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(self.course.stop)
        self.course.write("hw.yaml", HOMEWORK)
        for name, source in PROGRAMS.items():
            self.course.write(f"class/{name}/sum.cpp", source)
        rows = "".join(f"{name},\n" for name in PROGRAMS)
        self.course.write("book.csv", "student,HW\n" + rows)
        self.grade()

    def grade(self):
        return self.course.grade("--gradebook", "book.csv", "--cache-dir", cache)

    def tab(self, address):
        tab = Tab(browser, address)
        self.addCleanup(tab.close)
        return tab

    def styles(self):
        marks = self.course.column("marks.csv", "style")
        return {student: mark for student, mark in marks.items() if mark}

    def total(self, student, file="out/grades.csv", column="score"):
        return self.course.column(file, column)[student]

    def assert_fits(self, width):
        set_width(browser, width)
        overflow = """const page = document.documentElement;
            const cut = (box) => box.scrollWidth > box.clientWidth + 1;
            return [page, ...document.querySelectorAll(arguments[0])].filter(cut).length"""
        self.assertEqual(browser.execute_script(overflow, "table.groups, #marking"), 0)


class Marking(GradedClass):
    def test_a_class_is_marked_from_the_keyboard(self):
        tab = self.tab(self.course.review())
        self.assertEqual(tab.text("#progress-text"), "0 of 6 marked")
        self.assertIn("int", tab.texts("#code .keyword"))
        tab.press("a", "no early return" + Keys.TAB + "2" + ENTER, "1n1nf")
        self.assertEqual(self.styles(), {"ada": "18", "bo": "18", "cy": "20"})
        self.assertEqual(tab.text("#name, #progress-text"), "3 of 6 marked grace")
        self.assertIn("overflows", tab.text("#code .flagged"))
        self.assertIn("wrong answer", tab.text("#results"))
        tab.press("m", "12,5" + ENTER)
        self.assertEqual(tab.text("#saved"), "Saved")
        tab.press("k")
        self.assertEqual(tab.text("#name"), "cy")

        tab.click("#rubric button", 1)
        tab.press("-5" + ENTER)
        self.assertEqual(self.styles(), dict(ada="15", bo="15", cy="20", grace="12.5"))
        eventually(lambda: self.total("bo", "out/gradebook.csv", "HW") == "47")
        self.assertEqual(self.total("ada"), "95")
        self.assertIn("no early return", self.course.read("out/feedback/bo.html"))

        tab.press("u", "u", "u")
        self.assertEqual(self.styles(), {"ada": "18", "bo": "18"})
        self.assertEqual(self.course.stop(), [0])
        self.assertEqual(self.total("cy", "out/gradebook.csv", "HW"), "")
        self.assertEqual(self.total("cy", column="status"), "pending")

    def test_keys_that_outrun_the_server_still_reach_their_box(self):
        tab = self.tab(self.course.review())
        tab.press("a", "names" + Keys.TAB + "3" + ENTER)
        slow = dict(
            offline=False, latency=200, downloadThroughput=-1, uploadThroughput=-1
        )
        browser.execute_cdp_cmd("Network.enable", {})
        browser.execute_cdp_cmd("Network.emulateNetworkConditions", slow)
        tab.press("jm15" + ENTER + "jcgood stuff" + ENTER)
        self.assertEqual(self.styles(), {"bo": "15"})
        self.assertEqual(self.total("cy", "marks.csv", "comment"), "good stuff")

    def test_undo_leaves_another_tabs_work_alone(self):
        address = self.course.review()
        first, second = self.tab(address), self.tab(address)
        first.press("f")
        second.press("jf")
        first.press("f", "u", "u", "u")
        self.assertEqual(self.styles(), {"bo": "20"})

    def test_search_shared_mistakes_and_hidden_names(self):
        tab = self.tab(self.course.review())
        Select(tab.all("#filter")[0]).select_by_index(3)
        self.assertEqual(tab.texts("#students bdi"), ["bo", "grace"])
        tab.press("f")
        self.assertEqual(tab.text("#name"), "grace")
        Select(tab.all("#filter")[0]).select_by_index(0)
        tab.press("/", "AD" + ENTER)
        self.assertIn("By Ada", tab.text("#code"))
        tab.press("h")
        self.assertNotRegex(
            tab.text("body > :not(script)"), r"(?i)\bada\b|grace|slater"
        )
        self.assert_fits(360)

    def test_text_stays_text_and_a_comment_follows_its_line(self):
        tab = self.tab(self.course.review())
        tab.click("#code li > code", 3)
        tab.press(HOSTILE + ENTER, "c", "=1+1 " + HOSTILE + ENTER)
        tab.press("a", HOSTILE + Keys.TAB + "1" + ENTER, "1")
        self.assertEqual(tab.texts("#code .note"), [HOSTILE])
        self.assertEqual(tab.all("img"), [])
        self.assertEqual(self.total("ada", "marks.csv", "comment"), "'=1+1 " + HOSTILE)

        self.course.write("class/ada/sum.cpp", "\n\n" + PROGRAMS["ada"])
        self.assertIn("ada: The files changed after they were marked", self.grade())
        eventually(lambda: tab.all("#notices button"))
        self.assertEqual(tab.all("#code .commented")[0].get_attribute("data-line"), "6")
        tab.click("#notices button")
        self.assertNotIn("The files changed", self.grade())

        page = self.tab((self.course.folder / "out/feedback/ada.html").as_uri())
        self.assertEqual(page.text(".commented"), "    long long a, b;" + HOSTILE)
        self.assertIn(f"style19 / 20 {HOSTILE}−1 Total99 / 100", page.text("#sum tr"))
        self.assertEqual(page.all("img"), [])
        self.assert_fits(320)

    def test_two_tabs_never_overwrite_each_other(self):
        address = self.course.review()
        first, second = self.tab(address), self.tab(address)
        second.press("m", "11")
        # Changing tabs would save the box, so the other tab's request is sent for it.
        work = json.loads(ask(address, "/student", "&key=ada")[1])["work"]
        change = dict(action="cell", student="ada", work=work, column="style")
        ask(address, "/change", body=dict(change, seen="", typed="15"))
        second.press(ENTER, "j")
        self.assertEqual(self.styles(), {"ada": "15"})
        self.assertEqual(second.text("#name"), "ada")
        self.assertIn("not saved", second.text("#error").lower())
        second.click("#cells input")
        second.press(ENTER)
        self.assertEqual(self.styles(), {"ada": "11"})
        eventually(lambda: first.text("#total") == "91 / 100")

    def test_a_spreadsheet_and_the_page_lose_nothing(self):
        tab = self.tab(self.course.review())
        self.course.write("marks.csv", "student;style\nbo;7,5\n")
        tab.press("f")
        self.assertEqual(
            self.course.read("marks.csv"), "student;style\nbo;7,5\nada;20\n"
        )
        self.course.write("marks.csv", "student,style\nbo,8\ncy,lots\n")
        eventually(lambda: "marks.csv:3" in tab.text("#problem"))
        tab.press("f")
        self.assertIn("Not saved", tab.text("#error"))
        self.course.write("marks.csv", "student,style\nbo,8\n")
        eventually(lambda: tab.texts("#restore-all"))
        tab.click("#restore-all")
        self.assertEqual(self.styles(), {"ada": "20", "bo": "8"})
        self.assertEqual(tab.texts("#restore-all"), [])

    def test_a_kill_loses_nothing_that_was_shown_as_saved(self):
        tab = self.tab(self.course.review())
        tab.press("a", "names" + Keys.TAB + "3" + ENTER, "1")
        self.assertEqual(tab.text("#saved"), "Saved")
        self.course.stop(signal.SIGKILL)
        tab.press("1")
        self.assertEqual(tab.text("#saved"), "Not saved")
        again = self.tab(self.course.review())
        self.assertEqual(self.total("ada"), "97")
        again.press("u")
        self.assertEqual(self.styles(), {})


def ask(address, path, query="", body=None, headers=None):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, f"{path}?{parts.query}{query}", text, headers or {})
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


class Server(GradedClass):
    def test_it_answers_its_own_page_alone(self):
        address = self.course.review()
        port = urlsplit(address).port
        self.assertEqual(ask(address, "/state")[0], 200)
        item = dict(action="item", wanted=dict(column="style", text="x", points="1"))
        for other in (address[:-1], address.split("?")[0]):
            self.assertEqual(ask(other, "/")[0], 403)
            self.assertEqual(ask(other, "/change", body=item)[0], 403)
        for header in (
            {"Host": f"elsewhere.invalid:{port}"},
            {"Origin": "http://elsewhere.invalid"},
            {"Origin": "null"},
        ):
            self.assertEqual(ask(address, "/change", "", item, header)[0], 403)
        self.assertEqual(self.course.read("marks.review.jsonl"), "")
        for path in ("/../hw.yaml", "/summary.json", "/%2e%2e/hw.yaml"):
            self.assertEqual(ask(address, path)[0], 404)
        self.assertEqual(ask(address, "/feedback", "&key=../../hw")[0], 409)
        self.assertEqual(ask(address, "/change", body=[[1]])[0], 400)
        with open("/proc/net/tcp") as table:
            listeners = [row.split()[1] for row in table if row.split()[3] == "0A"]
        own = [one for one in listeners if one.endswith(f":{port:04X}")]
        self.assertEqual(own, [f"0100007F:{port:04X}"])

    def test_it_says_why_it_cannot_start(self):
        def refusal(*words):
            refused = self.course.run("review", *words)
            self.assertEqual(refused.returncode, 2)
            return refused.stderr

        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = str(taken.getsockname()[1])
            self.assertIn(f"port {port} is in use", refusal("out", "--port", port))
        self.assertIn("holds no results", refusal("class"))
        port = str(urlsplit(self.course.review()).port)
        self.assertIn("is in use", refusal("out", "--port", port))
        self.assertRegex(refusal("out"), "another .?grader")


class StaticPages(GradedClass):
    def test_the_class_page_filters_and_remembers(self):
        page = self.tab((self.course.folder / "out/index.html").as_uri())

        def choose(name, value):
            Select(page.all(f"[data-filter={name}]")[0]).select_by_value(value)
            return page.texts("#roster tbody bdi")

        self.assertEqual(choose("statuses", "late"), ["grace"])
        choose("statuses", "")
        self.assertEqual(choose("verdicts", "CE"), [])
        self.assertEqual(choose("verdicts", "TLE"), ["slater"])
        choose("verdicts", "WA")
        page.click("#roster th button")
        page.click("#roster th button")
        page.all("#search")[0].send_keys(" ")
        browser.find_element(By.ID, "roster").find_element(By.LINK_TEXT, "bo").click()
        browser.back()
        browser.refresh()
        self.assertEqual(page.texts("#roster tbody bdi"), ["grace", "bo"])
        self.assertEqual(page.all("#search")[0].get_attribute("value"), " ")
        self.assertNotIn("`", page.text("#attention"))
        self.assertIn("grader review", page.texts("#attention code"))

    def test_feedback_gives_the_rule_behind_each_loss(self):
        self.course.write("marks.csv", "student,style\ngrace,20\n")
        self.grade()
        page = self.tab((self.course.folder / "out/feedback/grace.html").as_uri())
        self.assertRegex(
            page.text("#sum"), "due at 2026-10-05.*10-09.*more than 3 days"
        )
        self.assertIn("all or nothing", page.text("main"))
        self.assert_fits(320)
        page = self.tab((self.course.folder / "out/feedback/slater.html").as_uri())
        self.assertIn("The time limit is 200", page.text("main"))
        self.assert_fits(320)

    def test_the_term_page_filters(self):
        self.course.write("marks.csv", "student,style\nada,20\nbo,20\n")
        self.assertEqual(self.course.run("term", "out", "--out", ".").returncode, 0)
        page = self.tab((self.course.folder / "term.html").as_uri())
        self.assertEqual(page.all("img"), [])
        Select(page.all("select")[0]).select_by_value("behind")
        self.assertEqual(page.texts("#roster tbody bdi"), ["bo"])
        self.assert_fits(320)
