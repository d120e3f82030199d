import "bunce/element";
import { mount } from "bunce";
import { StrictMode, useEffect, useRef } from "react";
import { createRoot } from "react-dom/client";

function Burgers() {
  const box = useRef(null);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    mount({ target: box.current, signal }).then(
      (stage) => {
        stage.add({ x: 100, y: 100 });
        window.stage = stage;
      },
      (error) => signal.aborted || console.error(error),
    );
    return () => controller.abort();
  }, []);
  return <div ref={box} style={{ height: 300 }} />;
}

window.app = createRoot(document.getElementById("root"));
window.app.render(
  <StrictMode>
    <Burgers />
    <bunce-stage count={3} paused />
  </StrictMode>,
);
