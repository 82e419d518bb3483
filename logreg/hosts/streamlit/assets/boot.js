// Streamlit sends this file with every update, so it only points at the modules that do the work.
export default function (component) {
  window.logregMount ??= load(new URL(".", document.baseURI).href);
  window.logregMount.then((mount) => mount(component));
}

async function load(root) {
  const served = `${root}component/logreg.hosts.streamlit.`;
  const [{ createMount }, { createClient }, Plotly] = await Promise.all([
    import(`${served}assets/mount.js`),
    import(`${served}web/client.js`),
    loadPlotly(`${served}plotly/`),
  ]);
  return createMount(root, (host) => createClient(host, Plotly));
}

// Streamlit serves it with no lifetime and nothing to revalidate by, so a script element would fetch it at
// each visit. The version in the address makes any cached copy the right one.
async function loadPlotly(folder) {
  const address = `${folder}plotly.min.js?v=PLOTLY_VERSION`;
  let response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) response = await fetch(address, { cache: "reload" }); // an error can be cached too
  const script = document.createElement("script");
  script.src = URL.createObjectURL(await response.blob());
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  URL.revokeObjectURL(script.src);
  return window.Plotly;
}
