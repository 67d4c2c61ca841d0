"""Turn a folder of files into a `Package`. Nothing here knows about the database.

Data goes through four steps. Each step builds a new result and changes no earlier one.

1. `source` reads every layer from disk, with the help of `finding`, and computes the
   checksum. The result is a `Source`. A boot that finds nothing changed stops here.
2. `reading` parses each file's text and checks it against its schema. What one layer
   says about one skill, agent or channel is a `Declaration`.
3. `merging` combines the declarations of each name into an `Entry`, and checks the
   rules that span several files.
4. `load` runs steps 2 and 3, and turns the entries into the values of `model`.

`reading` works on text and knows nothing of folders or layers. Step 1 also uses it for
seeder.yaml, which says where the other files are. `finding` only reports what each
place holds, and `presence` decides from that whether a removal was meant. `render`
writes a skill back as a SKILL.md.

A `Place` is a line and column in a file. A `PackagePath` names a file or folder in a
layer, wherever the package lies on disk.
"""
