# fry and camera with their defaults, on the tables that peers.py leaves in the working folder.
if (!requireNamespace("limma", quietly = TRUE)) quit(status = 77)

numbers <- function(name) as.matrix(read.delim(name, header = FALSE))
values <- numbers("values.tsv")
design <- numbers("design.tsv")
contrast <- drop(numbers("contrast.tsv"))
sets <- lapply(strsplit(readLines("sets.tsv"), "\t"), as.integer)
names(sets) <- seq_along(sets)

if (file.exists("sizes.tsv")) values <- limma::voom(values, design, drop(numbers("sizes.tsv")))

fry <- limma::fry(values, sets, design, contrast, sort = "none")
camera <- limma::camera(values, sets, design, contrast, sort = FALSE)
signs <- ifelse(cbind(fry$Direction, camera$Direction) == "Up", 1, -1)
write.csv(cbind(fry$PValue, fry$PValue.Mixed, camera$PValue, signs), "p.csv", row.names = FALSE)
