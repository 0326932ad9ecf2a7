// What the site's API answers, as far as the page reads it. Times are ISO 8601, or null.

type Time = string | null;
type TextFile = { name: string; text: string };
type GradedFile = TextFile & { exercise: string };
/** A file on its way to the server. */
type SentFile = { name: string; body: Blob };

type Person = { student: string; name: string; role: string; alone: boolean };

interface Summary {
  name: string;
  title: string;
  state: "upcoming" | "open" | "late" | "closed";
  opens: Time;
  due: Time;
  closes: Time;
  extended: boolean;
  max_score: number;
  score: number | null;
  shown_max_score: number;
  hidden_withheld: boolean;
  hidden_until: Time;
  manual_points: number;
  attempt_count: number;
  problem?: string;
}

interface Assignment extends Summary {
  now: string;
  late: null | { per_day: number; grace_seconds: number; max_days: number | null };
  counts: "latest" | "best";
  per_day: number | null;
  attempts_left: number | null;
  next_attempt_at: Time;
  days_late_now: number;
  penalty_percent_now: number;
  could_lower: boolean;
  team: null | { name: string; members: string[] };
  attempts: Attempt[];
}

interface Exercise {
  id: string;
  title: string;
  points: number;
  statement_html: string;
  limits: string;
  languages: string[];
  starter: TextFile[];
  provided: TextFile[];
  takes_input: boolean;
  sample_input: string;
}

type Stage = "queued" | "grading" | "explaining" | "done";

interface Attempt {
  id: string;
  number: number;
  time: string;
  by: string;
  own: boolean;
  state: Stage;
  score: number | null;
  raw_score: number | null;
  max_score: number;
  days_late: number;
  penalty: number;
  counts?: boolean;
  spent: boolean;
}

type Receipt = { id: string; number: number; time: string; repeated?: boolean };

interface Finding {
  file: string;
  line: number;
  message: string;
  hint: string;
  input: string;
  also_seen: boolean;
  group: string;
}

interface Result {
  exercise: string;
  status: "graded" | "missing" | "not_graded";
  reason: string;
  verdict: string | null;
  score: number | null;
  max_score: number;
  groups: Group[];
  findings: Finding[];
  counterexample: null | { input: string; expected: string };
}

interface Group {
  exercise: string;
  name: string;
  verdict: string;
  score: number;
  max_score: number;
}

interface Output {
  verdict: string;
  outcome: string;
  stdout: string;
  stderr: string;
  cut: boolean;
  cpu_ms: number;
  memory_kib: number;
}

/** How far a run or an attempt has got. */
interface Progress extends Partial<Attempt> {
  state: Stage;
  ahead?: number;
  groups?: Group[];
  results?: Result[];
  reports?: { exercise: string; title: string; html: string }[];
  notes?: string[];
  files?: { name: string; size: number }[];
  output?: Output | null;
}
