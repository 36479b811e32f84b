// A narrow screen shows either the lesson or the exercises, with a bar to switch between them.

const buttons = document.querySelectorAll("#views button");

export function showView(name) {
  document.body.dataset.view = name;
  for (const button of buttons) button.ariaPressed = button.value === name;
}

for (const button of buttons) button.onclick = () => showView(button.value);
