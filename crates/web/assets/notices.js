// Turns this device's pushes on and off.

import { find } from "./dom.js";
import { ask, fieldsOf } from "./net.js";
import { keep, recall } from "./storage.js";

const KEY = "pushes";

/** @param {HTMLFormElement} form */
export async function offerPushes(form) {
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return;
  const [button, status] = [
    find(form, "button", HTMLElement),
    find(form, "[role=status]", HTMLElement),
  ];
  const csrf = Object.fromEntries(fieldsOf(form)).csrf;
  const isOn = () => recall(KEY) !== undefined && Notification.permission === "granted";
  const pushes = async () => {
    await navigator.serviceWorker.register("/worker.js");
    return (await navigator.serviceWorker.ready).pushManager;
  };

  async function turnOn() {
    const manager = await pushes();
    const subscription = await manager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: form.dataset.key,
    });
    const { endpoint = "", keys } = subscription.toJSON();
    // The site forgets a device with its session, and a browser may change its address.
    const known = `${csrf} ${endpoint}`;
    if (recall(KEY) !== known)
      await ask(form.action, [...fieldsOf(form), ...Object.entries({ endpoint, ...keys })]);
    keep(KEY, known);
  }

  async function turnOff() {
    await ask(form.action, fieldsOf(form));
    keep(KEY, undefined);
    await (await (await pushes()).getSubscription())?.unsubscribe();
  }

  function show() {
    button.textContent = isOn() ? "Stop notices on this device" : "Notify me on this device";
    // Outside the account's page it is only an offer.
    form.hidden =
      form.hasAttribute("data-offer") &&
      !status.textContent &&
      (isOn() || Notification.permission === "denied");
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      if (isOn()) await turnOff();
      else if ((await Notification.requestPermission()) === "granted") await turnOn();
      else
        throw new Error(
          "This browser does not allow them. Its settings for this site can change that.",
        );
      status.textContent = isOn() ? "They are on." : "They are off.";
    } catch (error) {
      status.textContent = error instanceof Error ? error.message : "";
    }
    show();
  });
  show();
  if (isOn()) await turnOn().catch(() => {});
}
