"""Nothing generates `loader`: only Python has it, so there is nothing to compare."""

LEFT_OUT = {"Agent.loader", "Loader.directory", "Tool.file", "ToolFile.name", "ToolFile.by", "ToolFile.flaw"}
LEFT_OUT |= {"ToolFile.lazy"}
