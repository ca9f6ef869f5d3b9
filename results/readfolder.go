package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"greensim/internal/texttable"
)

// ErrNoResults is why a folder with no tables cannot be read.
var ErrNoResults = errors.New("holds no results")

// ReadFolder reads what Folder.Write wrote, also after a spreadsheet has saved
// runs.csv again. Rows and metrics may have been sorted or removed.
func ReadFolder(dir string) (*Folder, error) {
	path := filepath.Join(dir, ManifestFile)
	m, err := readManifest(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w: there is no %s (run and sweep write one with --out)", dir, ErrNoResults, path)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &Folder{Version: m.Version, By: m.By, Reference: m.Reference}
	var runs Table
	for _, t := range m.Tables {
		switch {
		case !filepath.IsLocal(t.File):
			return nil, fmt.Errorf("%s: the table %q is outside the folder", path, t.File)
		case t.File == RunsFile:
			runs = t
		case t.File != SummaryFile && t.File != TestsFile:
			f.Tables = append(f.Tables, t)
		}
	}
	seed := slices.IndexFunc(runs.Columns, func(c Column) bool { return c.Name == seedName })
	if seed < 2 {
		return nil, fmt.Errorf("%s: the columns of %s are not declared", path, RunsFile)
	}
	if f.Runs, err = readRuns(dir, runs, seed, m.Values); err != nil {
		return nil, err
	}
	return f, nil
}

func readManifest(path string) (m manifest, err error) {
	const maxMiB = 256
	file, err := os.Open(path)
	if err != nil {
		return m, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := texttable.ReadAll(file, maxMiB)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	switch {
	case m.Format > FormatVersion:
		err = fmt.Errorf("it has format %d and this program reads %d: it was made by %s", m.Format, FormatVersion, m.Version)
	case err == nil && m.Format < 1:
		err = errors.New("it has no format_version, so greensim did not write it")
	}
	return m, err
}

// readRuns reads a table whose keys come before the seed column and whose metrics come after.
func readRuns(dir string, table Table, seed int, values map[string][]string) ([]Run, error) {
	spellings := make([]spelling, seed)
	for c := range spellings {
		spellings[c] = newSpelling(values[table.Columns[c].Name])
	}
	var runs []Run
	lines := map[string]int{}
	err := ReadTable(dir, table, seed+1, func(row *Row) error {
		label := func(c int) string { return spellings[c].restore(row.Text(c)) }
		run := Run{Scenario: label(0), Scheduler: label(1), Metrics: make([]Metric, 0, len(table.Columns)-seed-1)}
		for c := 2; c < seed; c++ {
			if value := label(c); value != "" {
				run.Varied = append(run.Varied, Setting{table.Columns[c].Name, value})
			}
		}
		var err error
		if run.Seed, err = readSeed(row, seed); err != nil {
			return err
		}
		for c := seed + 1; c < len(table.Columns); c++ {
			value, err := row.Float(c)
			if err != nil {
				return err
			}
			if row.Has(c) {
				run.Metrics = append(run.Metrics, Metric{table.Columns[c], value})
			}
		}
		id := fmt.Sprintf("%q %d", run.Settings(), run.Seed)
		if first, twice := lines[id]; twice {
			return row.Errorf("the run %q is also on line %d", run.Title(), first)
		}
		lines[id] = row.Line()
		runs = append(runs, run)
		return nil
	})
	if err == nil && len(runs) == 0 {
		err = fmt.Errorf("%s holds no runs", filepath.Join(dir, table.File))
	}
	return runs, err
}

func readSeed(row *Row, column int) (uint64, error) {
	text := row.Text(column)
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed, nil
	}
	// A formatted cell such as 7.00 will do, but 1.23E+15 has lost digits.
	x, err := row.Float(column)
	if err != nil || !(x >= 0 && x < 1<<53) || x != float64(uint64(x)) || strings.ContainsAny(text, "eE") {
		return 0, row.Errorf("the seed %q is not a whole number written in full", text)
	}
	return uint64(x), nil
}
