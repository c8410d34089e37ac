
// The text box posts a document to the service, and shows the page that comes back.

const form = document.getElementById("box");
const problem = document.getElementById("problem");
const FIELDS = { "--dct": "“Written on”", "--language": "“Language”", "--domain": "“Domain”" };
let running = null;

function filled() {
  const { token, ...given } = Object.fromEntries(new FormData(form));
  return given;
}

// The service words its errors for the command line.
function inOwnWords(detail) {
  const named = (option) => FIELDS[option] ?? `the service's option ${option}`;
  const words = detail
    .replace(/[.,] or give --dct-format.*/i, ".")
    .replace(/Give (--dct|--language)\./, "Fill in $1.");
  return words.replace(/(?<= )--[a-z-]+/g, named).replace(/^./, (first) => first.toUpperCase());
}

function askForToken() {
  const { token } = form.elements;
  document.getElementById("token").hidden = false;
  token.focus();
  token.select();
  return new Error(
    token.value
      ? "That token is wrong. Enter the one that the service was started with."
      : "The service wants its token. Enter it and tag again.",
  );
}

async function fetchView(given, signal) {
  const token = form.elements.token.value.trim();
  if (/[^ -~]/.test(token)) throw askForToken();
  const response = await fetch("view", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(Object.fromEntries(Object.entries(given).filter(([, value]) => value))),
    signal,
  }).catch(() => {
    throw new Error("The service gave no answer. Check that it runs.");
  });
  if (response.status === 401) throw askForToken();
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    throw new Error(inOwnWords(detail ?? `the service answered ${response.status}. See its log.`));
  }
  return response.text();
}

function showView(markup) {
  const view = new DOMParser().parseFromString(markup, "text/html").querySelector("main");
  main.replaceChildren(...view.children);
  show();
}

// A new request takes the place of one that still runs. A failed one leaves the results there.
async function tag(given) {
  running?.abort();
  const own = (running = new AbortController());
  form.ariaBusy = "true";
  problem.textContent = "";
  chosenLine.textContent = "Tagging…";
  try {
    const markup = await fetchView(given, own.signal);
    showView(markup);
    chosenLine.textContent = `Timexes found: ${tagged.timexes.length}`;
    remember("view", null);
    remember("request", given);
    remember("view", markup);
  } catch (error) {
    if (own.signal.aborted) return;
    const stale = main.querySelector("#text") ? " The results below are the earlier ones." : "";
    problem.textContent = error.message + stale;
    chosenLine.textContent = "";
  }
  form.ariaBusy = "false";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  tag(filled());
});

form.elements.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

addEventListener("pagehide", () => remember("fields", filled()));

// Results that were too large to be remembered are made again.
addEventListener("DOMContentLoaded", () => {
  const [given, request, markup] = ["fields", "request", "view"].map(recall);
  for (const [name, value] of Object.entries(given ?? request ?? {})) form.elements[name].value = value;
  if (markup) showView(markup);
  else if (request) tag(request);
});
