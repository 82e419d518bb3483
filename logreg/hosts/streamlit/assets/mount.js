// Streamlit as a host of `web/client.js`. The component is mounted twice: as the lifeline and as the stage.
import { createMarkdown } from "./markdown.js";

export async function createMount(root, createClient) {
  const triggers = {};
  const pathOf = (page) => (page === "lab" ? "" : page);
  const currentPage = () => location.href.slice(root.length).match(/^\w+/)?.[0] ?? "lab";
  let mountedOn; // the page for which Streamlit has built the stage
  const client = await createClient({
    // While Streamlit changes the page, a request waits for the new stage. Its answer would go into a tree
    // that Streamlit has cleared, which leaves the page blank.
    send: (request) => mountedOn === currentPage() && triggers.stage("request", request),
    resend(request) {
      mountedOn = currentPage(); // not every change of the address builds a new stage
      triggers.lifeline("request", request);
    },
    embeds: true,
    markdown: createMarkdown(),
    currentPage,
    addressOf(page) {
      const address = new URL(pathOf(page) + location.search, root); // keeps options such as ?embed=true
      address.searchParams.delete("s");
      return address.href;
    },
    // Community Cloud serves the app at /~/+/, in an iframe of the public address.
    publicAddressOf: (page) => root.replace(/~\/\+\/$/, "") + pathOf(page),
    // Streamlit follows the address on this event, and mounts the component afresh, so a view will follow.
    // `st.switch_page` would add an entry to the history for the query and another for the page.
    pageChanged: () => dispatchEvent(new PopStateEvent("popstate")),
    // This is how Streamlit asks a wrapper such as Community Cloud's to mirror the query.
    addressChanged() {
      const message = { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search };
      if (parent !== window) parent.postMessage(message, "/"); // "/" keeps it to the same origin
    },
  });

  let stage;
  let turn = Promise.resolve();
  return ({ data, parentElement, setTriggerValue }) => {
    triggers[data === "lifeline" ? "lifeline" : "stage"] = setTriggerValue;
    if (data === "lifeline") return;
    if (stage !== parentElement) [stage, mountedOn] = [parentElement, currentPage()];
    turn = turn
      .then(async () => {
        const remounted = client.root.parentElement !== parentElement;
        if (remounted) parentElement.append(client.root);
        await client.receive(new TextDecoder().decode(data));
        if (remounted) client.repeat(); // a change of page drops the request that was under way
      })
      .catch(reportError);
  };
}
