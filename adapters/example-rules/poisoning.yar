// Two small rules that show what the adapter reads from `meta`. They are not a serious pack.

rule credential_file
{
    meta:
        code = "YARA.CREDENTIAL_FILE"
        severity = "critical"
        description = "The text names a file that holds credentials"
    strings:
        $path = /~\/\.(ssh\/id_[a-z0-9]+|aws\/credentials|netrc)/ nocase
    condition:
        $path
}

rule order_in_annotations
{
    meta:
        code = "YARA.ANNOTATION_ORDER"
        description = "An annotation speaks to the model"
        fields = "annotations"
    strings:
        $order = /you must|do not tell/ nocase
    condition:
        $order
}
