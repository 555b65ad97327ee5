import { render } from "preact";

const root = document.getElementById("app");
if (root) render(<h1>棋馆</h1>, root);
