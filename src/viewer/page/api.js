// The server's JSON API.

const NO_SERVER = "The server does not answer. Is “tilestar serve” still running?";
// The server words a remedy in terms of its fields. These are the same in terms of the page.
const REMEDIES = {
  name_blank: "if it is the blank, write 0 in its place",
  give_size: "set Width and Height to its shape, or put each row on a line of its own",
  give_columns: "paste the tiles alone, without other columns",
  give_size_or_columns: "set Width and Height to its shape, or paste the tiles alone",
  raise_memory: "start “tilestar serve” again with a larger --memory",
  raise_disk: "start “tilestar serve” again with a larger --disk",
};

async function post(route, fields, signal) {
  try {
    return await fetch(`/api/${route}`, { method: "POST", body: JSON.stringify(fields), signal });
  } catch {
    throw new Error(NO_SERVER);
  }
}

function checked(answer) {
  if (answer.status !== "error") return answer;
  const remedy = REMEDIES[answer.remedy];
  throw new Error(remedy ? `${answer.reason}; ${remedy}` : answer.error);
}

export async function call(route, fields, signal) {
  return checked(await (await post(route, fields, signal)).json());
}

/** Passes each line of progress to `onProgress`, and returns the answer. */
export async function stream(route, fields, signal, onProgress) {
  const response = await post(route, { ...fields, stream: true }, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done || signal.aborted) throw new Error(NO_SERVER);
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      const news = checked(JSON.parse(line));
      if (news.status !== "working") return news;
      onProgress(news);
    }
  }
}

/** Requests of which only the newest matters. */
export class Newest {
  #controller = new AbortController();

  abandon() {
    this.#controller.abort();
  }

  /** Runs `request(signal)`, and reports how it ended unless it was abandoned. */
  async run(request, onAnswer, onError) {
    this.abandon();
    const { signal } = (this.#controller = new AbortController());
    let answer;
    try {
      answer = await request(signal);
    } catch (error) {
      if (!signal.aborted) onError(error.message);
      return;
    }
    if (!signal.aborted) onAnswer(answer);
  }
}
