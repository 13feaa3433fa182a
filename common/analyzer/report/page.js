// Draws the profile that json_report.c writes. Its strings enter the page only as text nodes and
// attribute values, never as markup.
const profile = JSON.parse(document.getElementById("profile").textContent);
const WARP_SIZE = 32,
  SECTOR_SIZE = 32,
  BANK_COUNT = 32,
  BANK_SIZE = 4;

// ---- Elements ----

function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(child => child !== null));
  return element;
}

const makeHtml = (tag, attributes, ...children) =>
  fillElement(document.createElement(tag), attributes, children);
const makeSvg = (tag, attributes, ...children) =>
  fillElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function replaceContent(id, ...children) {
  const element = document.getElementById(id);
  element.replaceChildren();
  fillElement(element, {}, children);
}

function makeTable(className, headings, rows) {
  const cells = headings.map(heading => (heading.tagName ? heading : makeHtml("th", {}, heading)));
  return makeHtml(
    "table",
    {class: className},
    makeHtml("thead", {}, makeHtml("tr", {}, cells)),
    makeHtml("tbody", {}, rows),
  );
}

const makeTextHeading = text => makeHtml("th", {class: "text"}, text);

// The elements that stand for each kernel or line.
const elementsByItem = new WeakMap();

function makeSelectable(element, item, select) {
  elementsByItem.set(item, [...(elementsByItem.get(item) ?? []), element]);
  element.setAttribute("tabindex", 0);
  element.addEventListener("click", () => select(item));
  element.addEventListener("keydown", event => event.key === "Enter" && select(item));
  return element;
}

function markSelection(items, selected) {
  for (const item of items) {
    elementsByItem
      .get(item)
      ?.forEach(element => element.setAttribute("aria-current", item === selected));
  }
}

// ---- Numbers and names ----

const formatCount = count =>
  count
    .toLocaleString("en", count < 1e5 ? {} : {notation: "compact", maximumSignificantDigits: 3})
    .replace("B", "G")
    .replace("K", "k");
const formatRatio = ratio => (ratio < 100 ? ratio.toFixed(1) : formatCount(Math.round(ratio)));
const formatPercent = fraction => `${(100 * fraction).toFixed(0)}%`;
const formatPlural = (count, noun, suffix = "s") =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : suffix}`;
const getFileName = path => path.split("/").at(-1);

function formatTime(seconds) {
  const [scale, unit] = [
    [1, "s"],
    [1e-3, "ms"],
    [1e-6, "µs"],
  ].find(([scale]) => seconds >= scale) ?? [1e-9, "ns"];
  return `${Number((seconds / scale).toPrecision(3))} ${unit}`;
}

function formatLocation(line) {
  const position = line.line
    ? `:${line.line}`
    : line.instruction
      ? `, instruction ${line.instruction}`
      : "";
  return getFileName(line.file) + position;
}

// A value of 0, null or NaN is left blank.
const isUncoalesced = sums =>
  sums.coalescing_efficiency <= 0.5 && sums.global_sectors >= 2 * sums.global_requests;
const hasConflicts = sums => sums.bank_conflicts >= sums.shared_wavefronts / 2;
const LISTING_COLUMNS = [
  {name: "sectors", get: sums => sums.global_sectors, isPoor: isUncoalesced},
  {name: "wavefronts", get: sums => sums.shared_wavefronts, isPoor: hasConflicts},
  {name: "operations", get: sums => sums.operations},
];
const COLUMNS = [
  {name: "global requests", get: sums => sums.global_requests},
  {name: "sectors", get: sums => sums.global_sectors},
  {
    name: "coalescing",
    get: sums => sums.coalescing_efficiency,
    format: formatPercent,
    isPoor: isUncoalesced,
  },
  {name: "shared requests", get: sums => sums.shared_requests},
  {name: "wavefronts", get: sums => sums.shared_wavefronts},
  {name: "bank conflicts", get: sums => sums.bank_conflicts, isPoor: hasConflicts},
  {name: "atomics", get: sums => sums.atomics},
  {
    name: "contended",
    get: sums => sums.atomic_conflicts / sums.atomics,
    format: formatPercent,
    isPoor: sums => sums.atomic_conflicts >= sums.atomics / 2,
  },
  {name: "barriers", get: sums => sums.barriers},
  {
    name: "active lanes",
    get: sums => sums.mean_active_lanes,
    format: formatRatio,
    isPoor: sums => sums.mean_active_lanes <= WARP_SIZE / 2,
  },
  {name: "operations", get: sums => sums.operations},
  {name: "operations per byte", get: sums => sums.arithmetic_intensity, format: formatRatio},
];

function makeValue(tag, column, sums) {
  const value = sums && column.get(sums);
  return makeHtml(
    tag,
    value && column.isPoor?.(sums) ? {class: "warning"} : {},
    value ? (column.format ?? formatCount)(value) : "",
  );
}

function makeShare(tag, fraction, text) {
  return makeHtml(tag, {class: "share", style: `--share: ${100 * (fraction || 0)}%`}, text);
}

function makeDiagnosis(sums) {
  const directory = profile.lesson_directory.split("/").map(encodeURIComponent).join("/");
  const link = directory
    ? makeHtml("a", {href: `file://${directory}${sums.lesson}`}, "Read the lesson")
    : `See ${sums.lesson} in Vulkan Compute Ladder`;
  return sums.modelled_seconds > 0
    ? makeHtml(
        "p",
        {},
        "Bound by ",
        makeHtml("strong", {}, sums.bottleneck),
        `. ${sums.advice} `,
        link,
        ".",
      )
    : null;
}

// ---- The roofline ----

function drawRoofline() {
  const peak = profile.peak_operations_per_second,
    bandwidth = profile.dram_bytes_per_second;
  const points = profile.kernels
    .filter(kernel => kernel.arithmetic_intensity > 0)
    .map(kernel => ({
      kernel,
      intensity: kernel.arithmetic_intensity,
      rate: kernel.operations / kernel.modelled_seconds,
    }));
  // Both axes are logarithmic, and end at powers of ten.
  const getRange = values => [
    Math.floor(Math.log10(Math.min(...values))),
    Math.ceil(Math.log10(Math.max(...values))),
  ];
  const [minX, maxX] = getRange([0.1, 100, ...points.map(point => point.intensity)]);
  const [minY, maxY] = getRange([bandwidth * 10 ** minX, peak, ...points.map(point => point.rate)]);
  const left = 52,
    right = 452,
    top = 10,
    bottom = 240;
  const getX = intensity =>
    left + ((Math.log10(intensity) - minX) / (maxX - minX)) * (right - left);
  const getY = rate => bottom - ((Math.log10(rate) - minY) / (maxY - minY)) * (bottom - top);

  const shapes = [];
  for (let exponent = minX; exponent <= maxX; exponent++) {
    const x = getX(10 ** exponent);
    shapes.push(
      makeSvg("line", {class: "grid", x1: x, x2: x, y1: top, y2: bottom}),
      makeSvg("text", {x, y: bottom + 15}, formatCount(10 ** exponent)),
    );
  }
  for (let exponent = minY; exponent <= maxY; exponent++) {
    const y = getY(10 ** exponent);
    shapes.push(
      makeSvg("line", {class: "grid", x1: left, x2: right, y1: y, y2: y}),
      makeSvg("text", {class: "end", x: left - 5, y: y + 4}, formatCount(10 ** exponent)),
    );
  }
  const startY = getY(bandwidth * 10 ** minX),
    ridgeX = getX(peak / bandwidth),
    ridgeY = getY(peak);
  const slope = (Math.atan2(ridgeY - startY, ridgeX - left) * 180) / Math.PI;
  shapes.push(
    makeSvg("polyline", {
      class: "roof",
      points: `${left},${startY} ${ridgeX},${ridgeY} ${right},${ridgeY}`,
    }),
    makeSvg(
      "text",
      {class: "start", x: 14, y: -8, transform: `translate(${left} ${startY}) rotate(${slope})`},
      `DRAM: ${formatCount(bandwidth)}B/s`,
    ),
    makeSvg("text", {class: "end", x: right, y: ridgeY - 7}, `arithmetic: ${formatCount(peak)}/s`),
    makeSvg("text", {x: (left + right) / 2, y: bottom + 33}, "operations per byte of DRAM traffic"),
    makeSvg(
      "text",
      {transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)`},
      "operations per second",
    ),
  );
  for (const {kernel, intensity, rate} of points) {
    const x = getX(intensity),
      y = getY(rate);
    const title = makeSvg(
      "title",
      {},
      `${getFileName(kernel.name)}: ${formatRatio(intensity)} operations per byte`,
    );
    const point = makeSvg(
      "g",
      {class: "point"},
      makeSvg("circle", {cx: x, cy: y, r: 8}, title),
      makeSvg("text", {class: "lane", x, y: y + 3}, profile.kernels.indexOf(kernel) + 1),
    );
    shapes.push(makeSelectable(point, kernel, showKernel));
  }
  return makeSvg("svg", {viewBox: "0 0 475 280", "aria-label": "Roofline"}, shapes);
}

// ---- One request ----

// Returns the units of `unitSize` bytes that a request accesses, each with its lanes, in ascending order.
function groupLanes(access, unitSize) {
  const lanesByUnit = new Map();
  access.addresses.forEach((address, lane) => {
    for (let offset = 0; address !== null && offset < access.size; offset += unitSize) {
      const unit = (BigInt(address) + BigInt(offset)) / BigInt(unitSize);
      lanesByUnit.set(unit, [...(lanesByUnit.get(unit) ?? []), lane]);
    }
  });
  return [...lanesByUnit].sort(([first], [second]) => (first < second ? -1 : 1));
}

// A box with the lowest of its lanes, and a plus sign if there are more.
function drawLanes(access, lanes, box, className, description) {
  const invocations = lanes.map(lane => access.first_invocation + lane).join(", ");
  const title = makeSvg(
    "title",
    {},
    `${description}: invocation${lanes.length > 1 ? "s" : ""} ${invocations}`,
  );
  const label = `${lanes[0]}${lanes.length > 1 ? "+" : ""}`;
  const fit =
    label.length * 5.5 > box.width
      ? {textLength: box.width - 1, lengthAdjust: "spacingAndGlyphs"}
      : {};
  return [
    makeSvg("rect", {class: className, rx: 1.5, ...box}, title),
    makeSvg("text", {class: "lane", x: box.x + box.width / 2, y: box.y + 10, ...fit}, label),
  ];
}

// A row for each sector, in two columns unless the lanes access single bytes or 16-bit numbers.
function drawSectors(access) {
  const sectors = groupLanes(access, SECTOR_SIZE).map(([sector]) => sector);
  const columnCount = access.size < 4 || sectors.length <= 8 ? 1 : 2;
  const rowCount = Math.ceil(sectors.length / columnCount);
  const labelWidth = 62,
    columnWidth = 470 / columnCount,
    byteWidth = (columnWidth - labelWidth) / SECTOR_SIZE;
  const getCorner = index => ({
    x: Math.floor(index / rowCount) * columnWidth + labelWidth,
    y: (index % rowCount) * 16,
  });
  const shapes = sectors.map((sector, index) => {
    const {x, y} = getCorner(index);
    return [
      makeSvg("rect", {class: "cell", x, y, width: SECTOR_SIZE * byteWidth - 1, height: 14}),
      makeSvg(
        "text",
        {class: "end small", x: x - 4, y: y + 10},
        sector < 1e8 ? `+${sector}` : "far",
      ),
    ];
  });
  for (const [element, lanes] of groupLanes(access, access.size)) {
    const address = element * BigInt(access.size),
      byte = Number(address % BigInt(SECTOR_SIZE));
    const {x, y} = getCorner(sectors.indexOf(address / BigInt(SECTOR_SIZE)));
    const box = {x: x + byte * byteWidth, y, width: access.size * byteWidth - 1, height: 14};
    const isContended = access.kind === "atomic" && lanes.length > 1;
    shapes.push(drawLanes(access, lanes, box, isContended ? "conflict" : "used", `byte ${byte}`));
  }
  return makeSvg("svg", {viewBox: `0 0 470 ${rowCount * 16}`, class: "sectors"}, shapes);
}

// A column for each bank, with the distinct words that the request needs from it. A request of
// wide accesses needs several words from each bank even without conflicts.
function drawBanks(access) {
  const bankWidth = 470 / BANK_COUNT,
    depths = new Array(BANK_COUNT).fill(0);
  const minimumDepth = Math.ceil(access.size / BANK_SIZE);
  const shapes = depths.map((_, bank) => [
    makeSvg("text", {class: "small", x: (bank + 0.5) * bankWidth, y: 9}, bank),
    makeSvg("rect", {class: "cell", x: bank * bankWidth, y: 13, width: bankWidth - 1, height: 14}),
  ]);
  for (const [word, lanes] of groupLanes(access, BANK_SIZE)) {
    const bank = Number(word) % BANK_COUNT,
      depth = depths[bank]++;
    const box = {x: bank * bankWidth, y: 13 + depth * 15, width: bankWidth - 1, height: 14};
    const isConflict = depth >= minimumDepth || (access.kind === "atomic" && lanes.length > 1);
    shapes.push(
      drawLanes(
        access,
        lanes,
        box,
        isConflict ? "conflict" : "used",
        `word ${word}, in bank ${bank}`,
      ),
    );
  }
  return makeSvg(
    "svg",
    {viewBox: `0 0 470 ${13 + Math.max(...depths) * 15}`, class: "banks"},
    shapes,
  );
}

function describeAccess(access) {
  const unit = access.is_shared ? "wavefront" : "sector";
  const legend = access.is_shared
    ? "A column is a bank, and a box one of its words. Orange boxes have to wait."
    : "A row is a sector of 32 bytes, numbered from the lowest. Grey bytes are transferred but unused.";
  return [
    makeHtml(
      "h3",
      {},
      `${access.is_shared ? "Shared" : "Global"} ${access.kind}`,
      access.variable ? [" of ", makeHtml("code", {}, access.variable)] : null,
      `: ${formatRatio(access.mean_cost)} ${unit}s per request`,
    ),
    makeHtml(
      "p",
      {},
      `The costliest takes ${formatPlural(access.cost, unit)}, for ${formatPlural(access.size, "byte")} per lane.`,
    ),
    access.is_shared ? drawBanks(access) : drawSectors(access),
    makeHtml(
      "p",
      {class: "caption"},
      `${legend} Boxes show lanes (+: several); lane 0 is invocation ` +
        `${access.first_invocation} of workgroup ${access.workgroup}.`,
    ),
  ];
}

// ---- Source ----

const getSourceLines = line =>
  profile.texts[line.text_index]?.replace(/\n$/, "").split(/\r?\n/) ?? [];

function showLine(kernel, line) {
  markSelection(kernel.lines, line);
  const code = getSourceLines(line)[line.line - 1];
  const columns = COLUMNS.filter(column => column.get(line));
  replaceContent(
    "line",
    makeHtml(
      "h2",
      {},
      `${formatLocation(line)}: ${formatPercent(line.modelled_seconds / kernel.modelled_seconds || 0)} of the kernel`,
    ),
    code ? makeHtml("code", {}, code.trim()) : null,
    makeDiagnosis(line),
    makeHtml(
      "dl",
      {},
      columns.map(column => [makeHtml("dt", {}, column.name), makeValue("dd", column, line)]),
    ),
    line.accesses.map(describeAccess),
  );
}

function makeCode(text) {
  const commentStart = text.includes("//") ? text.indexOf("//") : text.length;
  return makeHtml(
    "code",
    {},
    text.slice(0, commentStart),
    makeHtml("span", {class: "comment"}, text.slice(commentStart)),
  );
}

// Lists a whole file, or without its text, the `lines` that have counts.
function makeListing(kernel, lines) {
  const columns = LISTING_COLUMNS.filter(column => kernel.lines.some(column.get));
  const makeRow = (number, text, line) => {
    const share = line?.modelled_seconds / kernel.modelled_seconds;
    const row = makeHtml(
      "tr",
      {},
      makeShare("td", share, share >= 0.005 ? formatPercent(share) : ""),
      columns.map(column => makeValue("td", column, line)),
      makeHtml("td", {class: "number"}, number || ""),
      makeHtml("td", {class: "code"}, makeCode(text)),
    );
    return line ? makeSelectable(row, line, () => showLine(kernel, line)) : row;
  };
  const texts = getSourceLines(lines.find(line => line.line) ?? {});
  const linesByNumber = new Map(lines.map(line => [line.line, line]));
  const linesWithoutText = lines
    .filter(line => texts[line.line - 1] === undefined)
    .sort(
      (first, second) =>
        first.line - second.line || (first.instruction ?? 0) - (second.instruction ?? 0),
    );
  const describe = line =>
    line.line
      ? "// no source text"
      : line.instruction
        ? `// instruction ${line.instruction}`
        : "// arithmetic without line information";
  return makeTable(
    "listing",
    ["time", ...columns.map(column => column.name), "", ""],
    [
      texts.map((text, index) => makeRow(index + 1, text, linesByNumber.get(index + 1))),
      linesWithoutText.map(line => makeRow(line.line, describe(line), line)),
    ],
  );
}

function makeFile(kernel, path, lines) {
  const share =
    lines.reduce((sum, line) => sum + line.modelled_seconds, 0) / kernel.modelled_seconds || 0;
  return makeHtml(
    "details",
    {class: "card", ...(share >= 0.05 || path === kernel.name ? {open: ""} : {})},
    makeHtml(
      "summary",
      {title: path},
      makeHtml("strong", {}, getFileName(path)),
      `: ${formatPercent(share)} of the kernel's time`,
    ),
    makeHtml("div", {class: "scrolling"}, makeListing(kernel, lines)),
  );
}

// ---- Kernels ----

function makeDispatchTable(kernel) {
  const makeRow = (label, workgroups, sums) =>
    makeHtml(
      "tr",
      {},
      makeHtml("td", {class: "text"}, label),
      makeHtml("td", {}, workgroups),
      makeHtml("td", {}, formatTime(sums.modelled_seconds)),
      COLUMNS.map(column => makeValue("td", column, sums)),
    );
  const headings = [
    makeTextHeading("dispatch"),
    "workgroups",
    "time",
    ...COLUMNS.map(column => column.name),
  ];
  const rows = kernel.dispatches.map(dispatch =>
    makeRow(
      `#${dispatch.number}`,
      (dispatch.sampled ? `${formatCount(dispatch.logged_workgroups)} sampled of ` : "") +
        formatCount(dispatch.workgroups),
      dispatch,
    ),
  );
  const wrapRows = rows =>
    makeHtml(
      "div",
      {class: "scrolling"},
      makeTable(
        "",
        headings.map(heading => heading.cloneNode?.(true) ?? heading),
        rows,
      ),
    );
  const total =
    kernel.dispatch_count > 1
      ? makeRow(`all ${formatCount(kernel.dispatch_count)}`, "", kernel)
      : null;
  return rows.length <= 4
    ? wrapRows([total, rows])
    : [
        wrapRows([total]),
        makeHtml(
          "details",
          {},
          makeHtml("summary", {}, `The ${rows.length} costliest dispatches`),
          wrapRows(rows),
        ),
      ];
}

function makeHottestLines(kernel) {
  const showInListing = line => {
    showLine(kernel, line);
    const row = elementsByItem.get(line).findLast(element => element.closest(".listing"));
    row.closest("details").open = true;
    row.scrollIntoView({block: "center"});
  };
  const rows = kernel.lines.slice(0, 5).map(line => {
    const share = line.modelled_seconds / kernel.modelled_seconds || 0;
    return makeSelectable(
      makeHtml(
        "tr",
        {},
        makeShare("td", share, formatPercent(share)),
        makeHtml("td", {class: "text"}, formatLocation(line)),
        makeHtml("td", {class: "text"}, line.bottleneck),
        makeHtml(
          "td",
          {class: "excerpt"},
          makeCode(getSourceLines(line)[line.line - 1]?.trim() ?? ""),
        ),
      ),
      line,
      showInListing,
    );
  });
  return makeHtml(
    "div",
    {class: "card scrolling", id: "hottest"},
    makeHtml("h2", {}, "Hottest lines"),
    makeTable("", ["time", makeTextHeading("line"), makeTextHeading("bound by"), ""], rows),
  );
}

function showKernel(kernel) {
  markSelection(profile.kernels, kernel);
  const point = document.querySelector('.point[aria-current="true"]');
  point?.parentNode.append(point); // on top of the others
  history.replaceState(null, "", `#${profile.kernels.indexOf(kernel) + 1}`);
  const maxSeconds = Math.max(...kernel.units.map(unit => unit.seconds));
  replaceContent(
    "kernel",
    makeHtml("h2", {}, getFileName(kernel.name)),
    makeHtml("p", {class: "caption"}, `${kernel.name}, in workgroups of ${kernel.workgroup_size}`),
    makeDiagnosis(kernel),
    makeHtml(
      "div",
      {class: "units", title: "The time for which each unit of the GPU is busy"},
      kernel.units.map(unit =>
        makeShare("div", unit.seconds / maxSeconds, `${unit.name}: ${formatTime(unit.seconds)}`),
      ),
    ),
    makeDispatchTable(kernel),
  );
  kernel.lines.forEach(line => elementsByItem.delete(line));
  replaceContent(
    "source",
    makeHottestLines(kernel),
    [...Map.groupBy(kernel.lines, line => line.file)].map(([path, lines]) =>
      makeFile(kernel, path, lines),
    ),
  );
  if (kernel.lines.length > 0) {
    showLine(kernel, kernel.lines.find(line => line.accesses.length > 0) ?? kernel.lines[0]);
  } else {
    replaceContent("line", "No line of this kernel was profiled.");
  }
}

function makeKernelTable() {
  const rows = profile.kernels.map((kernel, index) =>
    makeSelectable(
      makeHtml(
        "tr",
        {title: kernel.name},
        makeHtml("td", {}, index + 1),
        makeHtml("td", {class: "text"}, getFileName(kernel.name)),
        makeHtml("td", {}, kernel.workgroup_size),
        makeHtml("td", {}, formatCount(kernel.dispatch_count)),
        makeShare(
          "td",
          kernel.modelled_seconds / profile.modelled_seconds,
          formatTime(kernel.modelled_seconds),
        ),
        makeHtml("td", {class: "text"}, kernel.modelled_seconds > 0 ? kernel.bottleneck : ""),
      ),
      kernel,
      showKernel,
    ),
  );
  return makeTable(
    "",
    [
      "",
      makeTextHeading("kernel"),
      "workgroup size",
      "dispatches",
      "time",
      makeTextHeading("bound by"),
    ],
    rows,
  );
}

replaceContent(
  "notes",
  profile.notes.map(note => makeHtml("li", {}, note)),
);
if (profile.kernels.length === 0) {
  replaceContent("summary", "The program ran no compute dispatch through the layer.");
} else {
  replaceContent(
    "summary",
    `${formatPlural(profile.dispatch_count, "dispatch", "es")} of ${formatPlural(profile.kernels.length, "kernel")}: ` +
      `${formatTime(profile.modelled_seconds)} on the model GPU, without fixed costs. Times are modelled from counts, ` +
      "not measured. Select a kernel, and then a line.",
  );
  replaceContent("kernels", makeKernelTable());
  replaceContent("roofline", drawRoofline());
  showKernel(profile.kernels[Number(location.hash.slice(1)) - 1] ?? profile.kernels[0]);
  document.querySelector("main").hidden = false;
}
