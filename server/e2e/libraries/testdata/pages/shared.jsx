import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

window.state = {};

/** React state that the tests can read as state[name]. */
export function useShared(name, initial) {
  const [value, set] = useState(initial);
  useEffect(() => {
    window.state[name] = value;
  });
  return [value, set];
}

export function show(App) {
  function Page() {
    useEffect(() => {
      window.ready = true;
    }, []);
    return <App />;
  }
  createRoot(document.querySelector('main')).render(<Page />);
}
