// Shows long work as a notification, since the status bar has no room for a Cancel button.
const vscode = require("vscode");

const QUIET_MILLISECONDS = 700; // work that is done by then is not worth a notification

const bars = new Map();

function begin(token, title, cancel) {
  const bar = { shown: 0 };
  const ended = new Promise((resolve) => (bar.end = resolve));
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  bar.timer = setTimeout(() => {
    vscode.window.withProgress(options, (progress, cancellation) => {
      bar.progress = progress;
      cancellation.onCancellationRequested(cancel);
      return ended;
    });
  }, QUIET_MILLISECONDS);
  bars.set(token, bar);
}

function report(token, { message, percentage }) {
  const bar = bars.get(token);
  if (!bar?.progress) return;
  bar.progress.report({ message, increment: percentage - bar.shown });
  bar.shown = percentage;
}

function end(token) {
  clearTimeout(bars.get(token)?.timer);
  bars.get(token)?.end();
  bars.delete(token);
}

function endAll() {
  [...bars.keys()].forEach(end);
}

module.exports = { begin, report, end, endAll };
