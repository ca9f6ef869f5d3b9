package carbon

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"greensim/internal/scratch"
	"greensim/sim"
	"greensim/sim/param"
)

// weigh draws 1 kW for some hours, in a run whose length is not known at its start.
func weigh(t *testing.T, q quantity, text string, keys SeriesKeys, hours float64) (float64, error) {
	keys.File = param.File(scratch.Save(t, "series.csv", text))
	return weighFile(q, keys, hours)
}

func weighFile(q quantity, keys SeriesKeys, hours float64) (float64, error) {
	schedule, problems := keys.schedule(nil, q, Period{Length: sim.Never(), OpenEnded: true})
	if problems != nil {
		return 0, problems[0]
	}
	engine := &sim.Engine{}
	account := schedule.Open(engine, func() float64 { return 1000 * engine.Now().Seconds() })
	err := engine.Run(context.Background(), sim.Seconds(hours*3600))
	return account.Total(), err
}

const threeHours = "time,intensity\n2024-01-13 00:00,100\n2024-01-13 01:00,50\n2024-01-13 02:00,10\n"

func TestStepsAreSplitExactly(t *testing.T) {
	for _, c := range []struct {
		keys        SeriesKeys
		hours, want float64
	}{
		{SeriesKeys{}, 1, 100},
		{SeriesKeys{}, 1.5, 125},
		{SeriesKeys{}, 3, 160},
		{SeriesKeys{Start: "2024-01-13 00:45"}, 1.5, 25 + 50 + 2.5},
		{SeriesKeys{Start: "1h"}, 1.5, 55},
		{SeriesKeys{AfterEnd: new(hold)}, 5, 180},
		{SeriesKeys{AfterEnd: new(repeat), Start: "2h"}, 1 + 3*2000 + 0.5, 10 + 160*2000 + 50},
	} {
		if got, err := weigh(t, intensities(), threeHours, c.keys, c.hours); err != nil || math.Abs(got/c.want-1) > 1e-12 {
			t.Errorf("%+v gives %v, %v", c, got, err)
		}
	}
}

func TestSpellingsOfASeries(t *testing.T) {
	for _, text := range []string{
		"Grid\n\nCarbon intensity (kg CO2/kWh);Date;Time\n0,01;13/01/2024;02:00\n0,05;13/01/2024;01:00\n0,1;13/01/2024;00:00\n",
		threeHours + "Average,53.3\n",
		"hour,gCO2eq/kWh\n0,100\n1,50\n2,10\n",
		",carbon\n1700000000,100\n1700003600,50\n1700007200,10\n",
		"time_min,intensity_kg_per_mwh\n0,\n30,100\n60,50\n90,NA\n120,10\n150,\n",
		"Datetime (Local),Datetime (UTC),Intensity (LCA),Intensity (direct)\nx,2024-01-01,1,100\nx,2024-01-01T01:00Z,1,50\nx,2024-01-01 02:00,1,10\n",
	} {
		if got, err := weigh(t, intensities(), text, SeriesKeys{}, 3); err != nil || math.Abs(got-160) > 1e-9 {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	const market = "MTU (UTC),Day-ahead Price [EUR/MWh]\n01.01.2024 00:00 - 01.01.2024 01:00,-20\n01.01.2024 01:00 - 01.01.2024 02:00,120\n"
	if got, err := weigh(t, prices(nil), market, SeriesKeys{}, 2); err != nil || math.Abs(got-0.1) > 1e-12 {
		t.Errorf("prices give %v, %v", got, err)
	}
}

func TestWhichColumnHoldsTheTimes(t *testing.T) {
	const dates, numbers = "0,2024-01-13 05:00,100\n1,2024-01-13 06:00,50\n", "0,100\n1,50\n"
	const local = "2024-01-13 00:00,100\n2024-01-13 01:00,50\n"
	const fromFive = "2024-01-13 05:00:00 UTC for 2h"
	for text, want := range map[string]string{
		"id,ts,intensity\n" + dates:                  fromFive,
		",Zeitpunkt,intensity\n" + dates:             fromFive,
		",period,intensity\n" + dates:                fromFive,
		"Settlement period,when,intensity\n" + dates: fromFive,
		"Carbon intensity\nNr;Zeitpunkt;intensity\n" + strings.ReplaceAll(dates, ",", ";"):                                fromFive,
		"Carbon intensity in g/kWh\nTime (UTC-5),intensity\n" + local:                                                     fromFive,
		"time_gmt-05:00,intensity\n" + local:                                                                              fromFive,
		"Time (UTC+5:30),intensity\n" + local:                                                                             "2024-01-12 18:30:00 UTC for 2h",
		"Date et heure,intensity\n" + local:                                                                               "2024-01-13 00:00:00 UTC for 2h",
		"Time (CET),intensity\n2024-01-13 06:00+01:00,1\n2024-01-13T06:00Z,2\n":                                           fromFive,
		"Datum,Time (UTC+1),intensity\n13.01.2024,06:00,1\n13.01.2024,07:00,2\n":                                          fromFive,
		"date,time,intensity\n2024-01-13,2024-01-13 05:00,1\n2024-01-13,2024-01-13 06:00,2\n":                             fromFive,
		"end time,start time,intensity\n2024-01-13 06:00,2024-01-13 05:00,1\n2024-01-13 07:00,2024-01-13 06:00,2\n":       fromFive,
		"validTo,validFrom,intensity\n2024-01-13 06:00,2024-01-13 05:00,1\n2024-01-13 07:00,2024-01-13 06:00,2\n":         fromFive,
		"datetimeLocal,datetimeUtc,intensity\n2024-01-13 06:00,2024-01-13 05:00,1\n2024-01-13 07:00,2024-01-13 06:00,2\n": fromFive,
		"updated_at_utc,datetime,intensity\n2024-01-14 00:00,2024-01-13 05:00,1\n2024-01-14 01:00,2024-01-13 06:00,2\n":   fromFive,
		"Local grid, exported 2024-02-01 12:00 CET\nTime (Etc/UTC),intensity\n" + local:                                   "2024-01-13 00:00:00 UTC for 2h",
		"Local grid, exported 2024-02-01 12:00 CET\ntime,intensity\n" + local:                                             "2024-01-13 00:00:00 UTC for 2h",
		"Carbon intensity (US)\ntime,day,intensity\n0,Mon,100\n1,Mon,50\n":                                                "0s for 2s",
		"hour,intensity,forecast_date\n0,100,2024-03-01\n1,200,2024-03-02\n":                                              `"hour" or in "forecast_date"`,
		"Time zone: UTC +1\ntime,intensity\n" + local:                                                                     "leaves the zone",
		"Timezone,CET\ntime,intensity\n" + local:                                                                          "leaves the zone",
		"All times CET\ntime,intensity\n" + local:                                                                         "leaves the zone",
		"Times in Central European Time\ntime,intensity\n" + local:                                                        "leaves the zone",
		"Time unit,ms\ntime,intensity\n" + numbers:                                                                        `the title gives the unit "ms"`,
		"Times: milliseconds\ntime,intensity\n" + numbers:                                                                 "the title gives the unit",
		"TimeEnd,intensity\n" + local:                                                                                     "at which rows start",
		"hour of day,intensity\n" + numbers:                                                                               "0s for 2h",
		"Zeit (h),intensity\n" + numbers:                                                                                  "0s for 2h",
		"minutes since day 1,intensity\n" + numbers:                                                                       "0s for 2min",
		"time,intensity,min\n0,100,90\n1,50,40\n":                                                                         "0s for 2s",

		"half hour,intensity\n" + numbers:                      `the times in "half hour" is in doubt`,
		"time (15 min),intensity\n" + numbers:                  "is in doubt",
		"time of day,intensity\n" + numbers:                    "is in doubt",
		"Settlement period,intensity\n" + numbers:              "is in doubt",
		"Period (UTC),intensity\n" + numbers:                   "is in doubt",
		"Month,intensity\n" + numbers:                          "no column of times",
		"Year,intensity\n" + numbers:                           "no column of times",
		",intensity\n" + numbers:                               "no column of times",
		"interval end time,intensity\n" + local:                "at which rows start",
		"day,hour,intensity\n1,0,100\n2,1,50\n":                `"day" or in "hour"`,
		"All times in minutes\ntime,intensity\n" + numbers:     `the title gives the unit "minutes"`,
		"Time (CET),intensity\n" + local:                       `"CET" leaves the zone`,
		"MTU (CET/CEST),intensity\n" + local:                   "leaves the zone",
		"local_time,intensity\n" + local:                       "leaves the zone",
		"Time (Berlin),intensity\n" + local:                    "leaves the zone",
		"time_utc_5,intensity\n" + local:                       "leaves the zone",
		"# Time zone: Europe/Berlin\ntime,intensity\n" + local: "leaves the zone",
		"Carbon intensity in kg/kWh\ntime,intensity\n" + local: `the title gives the unit "kg kwh"`,
		"time,intensity (tons per kWh)\n" + local:              "unit is in doubt",
	} {
		s, err := readSeries(scratch.Save(t, "series.csv", text), "", intensities())
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(s.format(s.steps[0].from), " for ", s.end.Sub(s.steps[0].from))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestNotesNameEveryColumn(t *testing.T) {
	s, err := readSeries(scratch.Save(t, "series.csv", "id,hour,intensity\n7,0,1\n8,1,2\n"), "", intensities())
	if err != nil {
		t.Fatal(err)
	}
	if notes := fmt.Sprint(s.notes(sim.Time{})); !strings.Contains(notes, `"intensity" by "hour"`) || !strings.Contains(notes, `not read: ["id"]`) {
		t.Error(notes)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text, want string
		keys       SeriesKeys
	}{
		{threeHours, "outlasts", SeriesKeys{Start: "2.5h"}},
		{threeHours, "not within", SeriesKeys{Start: "2023-01-01"}},
		{threeHours, "no heading with the words", SeriesKeys{Column: "lca"}},
		{threeHours + "2024-01-13 02:00,5\n", "lines 4 and 5 have the same time", SeriesKeys{}},
		{threeHours + "2024-01-13 03:00,-5\n", "line 5: intensity: -5 is out of range", SeriesKeys{}},
		{"time,intensity a,intensity b\n", "set column", SeriesKeys{}},
		{"time,intensity (oz/MWh)\n", "unit is in doubt", SeriesKeys{}},
		{"time,intensity\n45365,1\n45365.5,1\n", "a spreadsheet's dates", SeriesKeys{}},
		{"time,intensity\n2024011300,1\n2024011301,1\n", "dates with no dashes", SeriesKeys{}},
		{"time,intensity (mg/kWh)\n", "unit is in doubt", SeriesKeys{}},
		{"time,intensity (t/GWh)\n", "unit is in doubt", SeriesKeys{}},
		{"time,intensity (gCO2/MJ)\n", "unit is in doubt", SeriesKeys{}},
		{"intensity\n1\n2\n", "no column of times", SeriesKeys{}},
		{"time,intensity\n0,1\n", "two rows or more", SeriesKeys{}},
	} {
		if _, err := weigh(t, intensities(), c.text, c.keys, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.text, err, c.want)
		}
	}
	if _, err := weigh(t, prices(nil), "hour,price\n0,1\n1,2\n", SeriesKeys{}, 1); err == nil || !strings.Contains(err.Error(), "set per") {
		t.Errorf("prices with no unit give %v", err)
	}
}

func TestPublishedSeries(t *testing.T) {
	const folder = "../../../shared/data/carbon"
	if _, err := os.Stat(folder); err != nil {
		t.Skip(err)
	}
	for name, want := range map[string]string{
		"DK-2024-hourly.csv":         "2208 rows, 0 blank, mean 122.28, 2208 h",
		"US-CAR-YAD_2023_hourly.csv": "744 rows, 18 blank, mean 1.68, 744 h",
		"gb_ci.csv":                  "1488 rows, 0 blank, mean 207.08, 744 h",
		"fr_production.csv":          "has no column of carbon intensity",
	} {
		s, err := readSeries(filepath.Join(folder, name), "", intensities())
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d rows, %d blank, mean %.2f, %g h", s.rows, s.blank, s.mean, s.end.Sub(s.steps[0].from).Seconds()/3600)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}

func FuzzSeries(f *testing.F) {
	f.Add(threeHours)
	f.Add("In g/kWh\n,end,Time (UTC-5),ci\n0,1,2024-01-13 00:00,1\n1,2,2024-01-13 01:00,2\n")
	f.Add("co2;Date;Time\n0,01;13/01/2024;02:00\n;13/01/2024;01:00\n")
	rewrite := scratch.File(f, filepath.Join(f.TempDir(), "input"))
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := weighFile(intensities(), SeriesKeys{File: param.File(rewrite(text)), AfterEnd: new(hold)}, 5); err == nil && !(got >= 0 && got <= 6*mostValue) {
			t.Fatalf("%v g", got)
		}
	})
}
