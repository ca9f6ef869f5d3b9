package texttable

// A numbering is a row that only counts the columns of a table with no header, as pandas writes it.
type numbering struct {
	line    int  // 0 if there is none
	indexed bool // it has a blank corner, above a column that labels the rows
}

// findNumbering looks at the first row with two numbers or more. A short count
// with no corner may be data, such as an edge from node 0 to node 1.
func (l Layout) findNumbering(head []byte, d dialect) (n numbering) {
	const fewest = 5
	rows := 0
	eachRecord(head, d.separator, l.Comment, func(line int, cells []string) bool {
		cells = cells[d.margin:filled(cells)]
		corner := cells[0] == ""
		if corner {
			cells = cells[1:]
		}
		if (corner || len(cells) >= fewest) && (counts(cells, 0) || counts(cells, 1)) {
			n = numbering{line, corner}
		}
		numbers := 0
		for _, cell := range cells {
			if IsNumber(cell) {
				numbers++
			}
		}
		rows++
		return numbers < 2 && rows <= longestTitle
	})
	return n
}

func counts(cells []string, from int) bool {
	for i, cell := range cells {
		if x, ok := parseWith(cell, '.'); !ok || x != float64(from+i) {
			return false
		}
	}
	return len(cells) > 1
}

// MayNumberColumns reports whether cells are 0, 1 and so on. A [Reader] leaves
// such a first row out only if it is too long to be data.
func MayNumberColumns(cells []string) bool { return counts(cells[:filled(cells)], 0) }
