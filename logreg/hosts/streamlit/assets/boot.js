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

function loadPlotly(folder) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${folder}plotly.min.js`;
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => reject(new Error(script.src));
    document.head.append(script);
  });
}
