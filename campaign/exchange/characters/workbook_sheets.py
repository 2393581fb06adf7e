"""A program that reads a workbook, and prints each visible sheet as a line of JSON: [name, CSV].

calamine makes room for the whole rectangle around a sheet's cells, and aborts the process when it
cannot. So `workbooks.py` runs this in a capped process.
"""

import csv
import json
import sys
from io import BytesIO, StringIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MOST_SHEETS = 50


def main(most_characters: int) -> None:
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    for sheet in workbook.sheets_metadata[:_MOST_SHEETS]:
        if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            text = StringIO()
            rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            csv.writer(text).writerows(map(_as_typed, row) for row in rows)
            line = json.dumps([sheet.name, text.getvalue()])
            most_characters -= len(line)
            if most_characters < 0:
                raise MemoryError
            print(line, flush=True)


def _as_typed(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    main(int(sys.argv[1]))
