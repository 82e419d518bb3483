// Streamlit sends this file with every update, so it only points at the modules that do the work.
export default function (component) {
  const base = new URL("component/logreg.views.stage.", document.baseURI).href;
  window.logregModules ??= Promise.all([import(`${base}static/mount.js`), loadPlotly(`${base}plotly/`)]);
  const mounted = window.logregModules.then(([module, Plotly]) => module.mount(component, Plotly));
  return () => mounted.then((unmount) => unmount());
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
