"""Turn a folder of files into a `Package`. Nothing here knows about the database.

1. `source` reads every layer from disk and computes the checksum, with the help of
   `finding`. A boot that finds nothing changed stops here.
2. `reading` parses each file and checks it against its schema.
3. `merging` applies the patches, and checks the rules that span several files.

`load` takes steps 2 and 3, and builds the values that `model` defines.
"""
