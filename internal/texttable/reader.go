package texttable

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"
	"unicode/utf8"
)

// headBytes is how much of a file is searched for its header, separator and decimal mark.
const headBytes = 256 << 10

// A Reader gives a table's rows one at a time. Its methods take a column's index
// in the Layout or, if the table has no header, a cell's position from 0. Its
// errors name the file and the line.
type Reader struct {
	dialect
	columns []Column
	totals  totals
	decoded *lineFeeds
	records *records
	file    *os.File
	prefix  string // of errors
	err     error

	head        []byte
	slashedDate []byte // one from head that shows the order of day and month; nil until sought
	day         string // as the last date spelt it
	midnight    time.Time
}

// Open starts to read a file, which the caller closes.
func Open(path string, layout Layout) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := New(file, layout)
	if err != nil {
		_ = file.Close() // it was only read
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.file, r.prefix = file, path+": "
	return r, nil
}

// New starts to read a table that has no file name.
func New(source io.Reader, layout Layout) (*Reader, error) {
	decoded, err := decode(source)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(decoded, headBytes)
	head, err := text.Peek(headBytes)
	if err == nil {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	d, err := layout.findDialect(head)
	if err != nil {
		return nil, err
	}
	return &Reader{dialect: d, columns: layout.Columns, totals: totals{sought: layout.Totals}, decoded: decoded, head: bytes.Clone(head), records: newRecords(text, d.separator, layout.Comment)}, nil
}

// Each calls visit for every row of a file, and stops at the first error.
func Each(path string, layout Layout, visit func(*Reader) error) error {
	r, err := Open(path, layout)
	if err != nil {
		return err
	}
	defer r.Close()
	for r.Next() {
		if err := visit(r); err != nil {
			return err
		}
	}
	return r.Err()
}

// Close releases the file.
func (r *Reader) Close() {
	if r.file != nil {
		_ = r.file.Close() // it was only read
	}
}

// Next moves to the next row. It returns false at the end, or after an error.
func (r *Reader) Next() bool {
	for r.err == nil {
		err := r.records.next()
		switch {
		case errors.Is(err, io.EOF):
			return false
		case err != nil && !errors.As(err, new(syntaxError)):
			r.err = fmt.Errorf("%safter line %d: %w", r.prefix, r.Line(), err)
		case r.Line() <= r.headerLine:
			if r.Line() == r.headerLine {
				r.records.rowSeparators = len(r.header) - 1
			}
		case err != nil:
			r.err = r.Errorf("%w", err)
		case r.Line() == r.numbering.line, r.totals.sought && r.skipTotal():
		default:
			if filled(r.records.cells[:min(r.margin, len(r.records.cells))]) == 0 {
				r.records.cells = r.records.cells[r.margin:]
			}
			if r.numbering.indexed && r.Line() > r.numbering.line && filled(r.records.cells) > 1 {
				r.records.cells = r.records.cells[1:]
			}
			r.err = r.checkRow()
			return r.err == nil
		}
	}
	return false
}

func (r *Reader) checkRow() error {
	cells := r.Cells()
	if r.header != nil && (len(cells) < r.width || filled(cells) > len(r.header)) {
		return fmt.Errorf("%sline %d has %d cells, but the header has %d", r.prefix, r.Line(), len(cells), len(r.header))
	}
	for _, at := range r.place {
		if at >= 0 && !utf8.ValidString(cells[at]) {
			return r.Errorf("it is not UTF-8 text; save it as \"CSV UTF-8\"")
		}
	}
	return nil
}

// Notes says what a user should know of a table that has been read to its end.
func (r *Reader) Notes() (notes []string) {
	if t := r.totals; t.rows > 0 {
		notes = append(notes, fmt.Sprintf("%srows of totals are left out: %d, from line %d", r.prefix, t.rows, t.firstLine))
	}
	if n := r.numbering; n.indexed {
		notes = append(notes, fmt.Sprintf("%sline %d and the first column only label the table, and are left out", r.prefix, n.line))
	} else if n.line > 0 {
		notes = append(notes, fmt.Sprintf("%sline %d only numbers the columns, and is left out", r.prefix, n.line))
	}
	if n := r.records.rowLike; n > 0 {
		notes = append(notes, fmt.Sprintf("%srows that start with %c are left out as comments: %d", r.prefix, r.records.comment, n))
	}
	if r.decoded.midLine {
		notes = append(notes, r.prefix+"the last line has no line end, so the file may have been cut short")
	}
	return notes
}

// Err returns the error that stopped Next, if any.
func (r *Reader) Err() error { return r.err }

// Errorf returns an error about the current row.
func (r *Reader) Errorf(format string, args ...any) error {
	return fmt.Errorf("%sline %d: %w", r.prefix, r.Line(), fmt.Errorf(format, args...))
}

// Line is where the current row starts in the file, counting from 1.
func (r *Reader) Line() int { return r.records.line }

// Header returns all the file's headings, declared or not.
func (r *Reader) Header() []string { return r.header }

// IsSeparated reports whether anything but spaces divides the cells.
func (r *Reader) IsSeparated() bool { return r.separator != spaces }

// Cells returns the current row, trimmed, in the file's order. Next reuses the slice.
func (r *Reader) Cells() []string { return r.records.cells }

// Has reports whether the header has a column or, with no header, whether the row is that wide.
func (r *Reader) Has(column int) bool {
	if r.header == nil {
		return column < len(r.Cells())
	}
	return r.place[column] >= 0
}

// Heading returns a column's name as the file spells it.
func (r *Reader) Heading(column int) string {
	switch {
	case r.header == nil:
		return fmt.Sprint("field ", column+1)
	case r.Has(column):
		return r.header[r.place[column]]
	}
	return r.columns[column].Name
}

// Text returns a cell, which is empty if the file lacks the column.
func (r *Reader) Text(column int) string {
	switch {
	case !r.Has(column):
		return ""
	case r.header == nil:
		return r.Cells()[column]
	}
	return r.Cells()[r.place[column]]
}

// Float returns a cell's finite number, or NaN if it is missing.
func (r *Reader) Float(column int) (float64, error) {
	x, err := r.Number(r.Text(column))
	if err != nil {
		return 0, r.Errorf("%s: %w", r.Heading(column), err)
	}
	return x, nil
}

// Need is Float for a cell that may not be missing.
func (r *Reader) Need(column int) (float64, error) {
	x, err := r.Float(column)
	if math.IsNaN(x) {
		return 0, r.Errorf("%s has no value", r.Heading(column))
	}
	return x, err
}
