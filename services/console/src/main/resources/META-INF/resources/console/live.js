// Keeps the part of a page with the id "live" current, without taking away what someone is doing in it.
const offline = document.getElementById("offline");
let shown = document.getElementById("live")?.outerHTML;
let restore;

const isPoll = (event) => event.detail.requestConfig?.elt.id === "live";

function isInUse(region) {
  const edited = (field) =>
    field.type === "checkbox" ? field.checked : field.matches("select") ? field.form?.method === "post" && field.value : field.value !== field.defaultValue;
  return (
    [...region.querySelectorAll("input, textarea, select")].some(edited) ||
    region.querySelector("[role=alert], textarea:focus, .chart:focus-visible") ||
    (!getSelection().isCollapsed && region.contains(getSelection().anchorNode))
  );
}

const FOCUSABLE = "a, button, input, select, summary, [tabindex]";
const identity = (element) => [element.tagName, element.id, element.getAttribute("href"), element.name, element.value, element.form?.getAttribute("action"), element.closest("details")?.dataset.key].join();

/** Carries the focus, and what has been unfolded, over to the markup that replaces this. */
function carryOver(region) {
  const focused = region.contains(document.activeElement) && identity(document.activeElement);
  const unfolded = new Map([...region.querySelectorAll("details")].map((details) => [details.dataset.key, details.open]));
  return (fresh) => {
    fresh.querySelectorAll("details").forEach((details) => (details.open = unfolded.get(details.dataset.key) ?? details.open));
    [...fresh.querySelectorAll(FOCUSABLE)].find((element) => identity(element) === focused)?.focus({ preventScroll: true });
  };
}

function report(trouble) {
  offline.textContent = trouble;
  offline.hidden = !trouble;
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && document.hidden && location.pathname !== "/") {
    event.preventDefault();
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.isError) {
    return;
  }
  report("");
  if (event.detail.target.id === "live") {
    const fresh = new DOMParser().parseFromString(event.detail.serverResponse, "text/html").getElementById("live").outerHTML;
    if (isPoll(event) && (fresh === shown || isInUse(event.detail.target))) {
      event.detail.shouldSwap = false;
    } else {
      shown = fresh;
      restore = carryOver(event.detail.target);
    }
  }
});

document.addEventListener("htmx:afterSwap", (event) => event.target.id === "live" && restore(event.target));

document.addEventListener("htmx:sendError", () => report("The server cannot be reached, so this page is not up to date."));

document.addEventListener("htmx:responseError", (event) => {
  const { status, responseText, responseURL } = event.detail.xhr;
  if (status === 401 && isPoll(event) && !isInUse(event.detail.target)) {
    location.assign(responseURL);
  } else {
    const isProblem = event.detail.xhr.getResponseHeader("Content-Type")?.includes("json");
    report(`This page is not up to date. ${isProblem ? JSON.parse(responseText).detail : `The server answered ${status}.`}`);
  }
});
