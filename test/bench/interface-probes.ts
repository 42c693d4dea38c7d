/** Stopwatches that run inside the page. They are text, as a bundler's helpers would not exist there. */

export const PROBES = `
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );

  const whenRendered = (isRendered) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!isRendered()) return;
        observer.disconnect();
        resolve(afterPaint());
      });
      observer.observe(document, { childList: true, subtree: true, attributeFilter: ['data-visit'] });
    });

  // From the start of the navigation until the entries and the sidebar are painted.
  window.usable = whenRendered(() => document.querySelector('.entry') && document.querySelector('.sidebar-row[aria-current=page]'));

  // From the next key press until the list that it asks for is painted.
  window.timeNextKey = () => {
    const before = document.querySelector('.row-list')?.dataset.visit;
    const pressed = new Promise((resolve) => addEventListener('keydown', (event) => resolve(event.timeStamp), { once: true, capture: true }));
    const painted = whenRendered(() => {
      const list = document.querySelector('.row-list');
      return list?.dataset.visit !== before && list?.querySelector('.entry, .empty-state');
    });
    window.keyTime = Promise.all([pressed, painted]).then(([start, end]) => end - start);
  };

  // Scrolls a step each frame, then jumps about as a drag of the scroll bar does.
  window.scrollList = async () => {
    const list = document.querySelector('.row-list');
    const longTasks = [];
    const observer = new PerformanceObserver((tasks) => longTasks.push(...tasks.getEntries().map((task) => task.duration)));
    observer.observe({ type: 'longtask' });
    const rows = new Set();
    for (let frame = 0; frame < 400; frame++) {
      if (frame < 300) list.scrollTop += 120;
      else if (frame % 10 === 0) list.scrollTop = (list.scrollHeight * (frame - 295)) / 100;
      await afterPaint();
      for (const entry of list.querySelectorAll('.entry')) rows.add(entry.parentElement.dataset.index);
    }
    observer.disconnect();
    return { longTasks, entriesRendered: rows.size };
  };
`;
