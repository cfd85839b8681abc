import { paper } from '../shared/pictures/paper';

export const style = `
body { max-width: 920px; margin: 40px auto; padding: 0 20px; font: 15px/1.55 ${paper.font}; }
body { color: ${paper.text}; background: ${paper.background}; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 32px 0 8px; padding-bottom: 4px; border-bottom: 1px solid ${paper.border}; font-size: 18px; }
h2 { break-after: avoid; }
p, ul { margin: 8px 0; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
th, td { padding: 5px 0 5px 18px; border-bottom: 1px solid ${paper.card}; text-align: right; }
td, thead th { white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; }
thead th { border-color: ${paper.border}; }
thead th::first-letter { text-transform: uppercase; }
tbody th { font-weight: normal; }
small { display: block; font-size: 12px; }
small, .muted, figcaption span { color: ${paper.muted}; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 0 24px; }
.wide { grid-column: 1 / -1; }
figure { margin: 12px 0; break-inside: avoid; }
figure > svg { display: block; max-width: 100%; height: auto; }
figcaption { font-size: 13px; }
@page { margin: 18mm; }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 10.5pt; } figure > svg { max-height: 210mm; } }
`;
