
// The text box posts a document to the service, and shows the page that comes back.

const form = document.querySelector("form");
const problem = document.getElementById("problem");

async function fetchView() {
  const { token, ...fields } = Object.fromEntries(new FormData(form));
  const response = await fetch("view", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(Object.fromEntries(Object.entries(fields).filter(([, value]) => value))),
  }).catch((error) => {
    throw new Error(`The service gave no answer (${error.message}). Check that it runs.`);
  });
  if (response.status === 401) {
    document.getElementById("token").hidden = false;
    form.elements.token.focus();
    throw new Error("The service wants its token. Enter it and tag again.");
  }
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    throw new Error(detail ?? `The service answered with status ${response.status}. See its log.`);
  }
  return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  problem.textContent = "";
  try {
    main.replaceChildren(...(await fetchView()).children);
    reset();
    chosenLine.textContent = `Timexes found: ${main.querySelectorAll("tbody tr").length}`;
  } catch (error) {
    main.replaceChildren();
    reset();
    problem.textContent = error.message;
  } finally {
    form.ariaBusy = "false";
  }
});

form.elements.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
