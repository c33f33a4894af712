import { characterWidth } from '@tonemark/charts/axis-margin'
import { colours, fontFamily } from '../../ui/theme.ts'

const padding = 16
const lineHeight = 20

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name)
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value))
  return node
}

/** A chart as a file that makes sense away from its page: on white, under its title and captions. */
export function standaloneSvg(chart: SVGSVGElement, title: string, captions: string[]): string {
  const lines = [title, ...captions]
  const top = padding + lines.length * lineHeight + 8
  const width = Math.max(chart.width.baseVal.value, ...lines.map((line) => line.length * characterWidth)) + 2 * padding
  const height = top + chart.height.baseVal.value + padding
  const svg = element('svg', { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': fontFamily })
  svg.append(element('rect', { width, height, fill: 'white' }))
  lines.forEach((line, index) => {
    const look =
      index === 0 ? { size: 14, weight: 600, fill: colours.ink } : { size: 12, weight: 400, fill: colours.muted }
    const text = element('text', {
      x: padding,
      y: padding + 12 + index * lineHeight,
      fill: look.fill,
      'font-size': look.size,
      'font-weight': look.weight,
    })
    text.textContent = line
    svg.append(text)
  })
  const placed = element('g', { transform: `translate(${padding},${top})` })
  placed.append(chart.cloneNode(true))
  svg.append(placed)
  return new XMLSerializer().serializeToString(svg)
}
